"""The facet lab in the admin: try settings on a subset, ask why, prove, and save."""
