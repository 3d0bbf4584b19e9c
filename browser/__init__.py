"""The site: settings, root addresses, the server, the browse and photo pages, and the JSON API."""

__version__ = "0.1.0"
