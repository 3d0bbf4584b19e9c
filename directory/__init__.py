"""The tag hierarchy: building it, showing it, and simulating navigation in it."""
