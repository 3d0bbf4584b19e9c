"""Picture files: their pixels, and the keywords and other facts written into and beside them."""
