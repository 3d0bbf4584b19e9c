"""Writing, checking and undoing curators' rules. The admin, the labs and the commands all come through here."""

from collection.curation.writing import add_rules, delete_rules, redo, save_settings

__all__ = ["add_rules", "delete_rules", "redo", "save_settings"]
