"""Photos, tags, users and taggings: their sources, the rules over them, and the index that pages count in."""
