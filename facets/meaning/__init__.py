"""What tags mean: their kinds, their variants, and which of them are noise."""
