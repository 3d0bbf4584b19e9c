"""User studies: design, assignment, logging and results."""
