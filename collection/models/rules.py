"""Curators' decisions, laid over the facts. Deleting one undoes it."""

from django.db import models

from collection.rulebook import Action, Entry, RuleBook


class Rule(models.Model):
    """Names tags and photos by text, not by row, so that it outlives any import and travels between sites."""

    action = models.CharField(max_length=20, choices=[(action.value, action.replace("_", " ")) for action in Action])
    tag = models.TextField(blank=True)
    target = models.TextField(blank=True)
    source = models.TextField(blank=True)
    photo = models.TextField("photo id", blank=True)
    author = models.CharField(max_length=150, blank=True)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return " ".join(filter(None, self.entry))

    @property
    def entry(self) -> Entry:
        return Entry(self.action, self.tag, self.target, self.source, self.photo)

    @classmethod
    def book(cls) -> RuleBook:
        return RuleBook(map(Entry._make, cls.objects.order_by("pk").values_list(*Entry._fields)))
