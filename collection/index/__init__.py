"""The derived, memory-mapped arrays that every page counts in. Nothing here imports Django."""
