"""The pages and the JSON API. Each view parses, calls and renders."""
