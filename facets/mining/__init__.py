"""The default method: the partitioning program, with meaning deciding which tags compete."""
