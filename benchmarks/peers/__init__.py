"""Facetry beside Meilisearch, SQLite and Datasette, on the same photos and the same clicks."""
