"""Sign-ins that have not succeeded."""

from django.db import models


class Attempt(models.Model):
    key = models.CharField(max_length=64, db_index=True, help_text="A keyed hash: people mistype passwords as names.")
    made = models.DateTimeField(auto_now_add=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"attempt at {self.made}"
