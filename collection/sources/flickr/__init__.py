"""Flickr: its API, its account export, and the YFCC100M data set."""
