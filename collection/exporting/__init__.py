"""The collection, or any part of it, as files that an import reads back without loss."""
