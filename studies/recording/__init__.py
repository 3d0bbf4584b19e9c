"""What a participant did in a trial, and what is counted from it."""
