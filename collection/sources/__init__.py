"""Readers: each turns one kind of input into records. None of them touches the database."""
