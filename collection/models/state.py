"""The one row that says how far the collection has come."""

import secrets

from django.db import models


class State(models.Model):
    revision = models.PositiveBigIntegerField(default=0, help_text="Grows with every import and change of rules.")
    stamp = models.CharField(max_length=32, default="", help_text="Names this revision, also across restored backups.")
    batch = models.PositiveIntegerField(default=0, help_text="The last import that finished.")
    facts_stamp = models.CharField(max_length=32, default="", help_text="The stamp of that import.")

    def __str__(self) -> str:
        return f"revision {self.revision}"

    @classmethod
    def read(cls) -> "State":
        return cls.objects.filter(pk=1).first() or cls(pk=1)

    @classmethod
    def lock(cls) -> "State":
        """Make other writers wait until the caller's transaction ends."""
        return cls.objects.select_for_update().get_or_create(pk=1)[0]

    @classmethod
    def advance(cls, batch: int | None = None) -> None:
        """Announce changed rules or, with its `batch`, make a staged import visible. Call in a transaction."""
        state = cls.lock()
        state.revision += 1
        state.stamp = secrets.token_hex(16)
        if batch is not None:
            state.batch, state.facts_stamp = batch, state.stamp
        state.save()
