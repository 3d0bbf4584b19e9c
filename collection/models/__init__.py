"""Facts, the rules laid over them, and the bookkeeping of both."""

from collection.models.facts import Photo, Source, Spelling, Tag, Tagging, User
from collection.models.jobs import Job
from collection.models.rules import Change, Dismissal, Rule
from collection.models.state import State

__all__ = ["Change", "Dismissal", "Job", "Photo", "Rule", "Source", "Spelling", "State", "Tag", "Tagging", "User"]
