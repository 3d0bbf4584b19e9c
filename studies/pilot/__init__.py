"""Simulated participants, who try a study through its real pages."""
