"""Curators' decisions, laid over the facts. Deleting one undoes it."""

from django.db import models
from django.db.models.functions import Coalesce

from collection.rulebook import Action, Entry, RuleBook, book_of


class ChangeQuerySet(models.QuerySet["Change"]):
    def with_counts(self) -> "ChangeQuerySet":
        """Add `rule_count`, and leave the undone rules, which may be many, unread."""
        rules = Rule.objects.filter(change=models.OuterRef("pk")).values("change").annotate(count=models.Count("pk"))
        return self.defer("undone").annotate(rule_count=Coalesce(models.Subquery(rules.values("count")), 0))


class Change(models.Model):
    """The rules that one click or one file made, which can be undone together."""

    title = models.TextField()
    author = models.CharField(max_length=150, blank=True)
    created = models.DateTimeField(auto_now_add=True)
    undone = models.JSONField(default=list, help_text="The rules that were deleted, so that they can be put back.")
    undone_by = models.CharField(max_length=150, blank=True)

    objects = ChangeQuerySet.as_manager()

    class Meta:
        default_permissions = ()
        verbose_name_plural = "history"

    def __str__(self) -> str:
        return self.title


class Rule(models.Model):
    """Names tags and photos by text, not by row, so that it outlives any import and travels between sites."""

    action = models.CharField(max_length=20, choices=[(action.value, action.replace("_", " ")) for action in Action])
    tag = models.TextField(blank=True)
    target = models.TextField(blank=True)
    source = models.TextField(blank=True)
    photo = models.TextField("photo id", blank=True)
    author = models.CharField(max_length=150, blank=True)
    created = models.DateTimeField(auto_now_add=True)
    change = models.ForeignKey(Change, models.PROTECT, related_name="rules")

    def __str__(self) -> str:
        return " ".join(filter(None, self.entry))

    @property
    def entry(self) -> Entry:
        return Entry(self.action, self.tag, self.target, self.source, self.photo)

    @classmethod
    def entries(cls) -> dict[int, Entry]:
        """Return every rule by its row, the oldest first, replaced ones too."""
        rows = cls.objects.order_by("pk").values_list("pk", *Entry._fields)
        return {row[0]: Entry._make(row[1:]) for row in rows}

    @classmethod
    def book(cls) -> RuleBook:
        return book_of(list(cls.entries().values()))


class Dismissal(models.Model):
    """A rule that was suggested and that a curator did not want. It names tags by key."""

    action = models.CharField(max_length=20)
    tag = models.TextField()
    target = models.TextField(blank=True)
    author = models.CharField(max_length=150, blank=True)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return " ".join(filter(None, self.entry))

    @property
    def entry(self) -> Entry:
        return Entry(self.action, self.tag, self.target)
