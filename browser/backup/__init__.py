"""Backups of a running site: one zip file with its database and the pictures that only it holds."""
