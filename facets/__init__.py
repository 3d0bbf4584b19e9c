"""What tags mean, the partitioning program and its solvers, and the facets mined with them."""
