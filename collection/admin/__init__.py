"""The curators' workbench: the admin site, and its pages about the collection."""
