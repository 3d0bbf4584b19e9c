"""From tags and their photos to a tree: the paper's algorithms, and the default."""
