"""What was imported. Only imports write these tables; curators lay rules over them.

A photo's facts never change. An import writes new rows under the next batch number and marks the rows that they
replace, in short transactions; `State.advance(batch)` then makes all of it visible at once.
"""

from django.db import models
from django.db.models.functions import Coalesce

from collection.models.state import State


class Source(models.Model):
    name = models.TextField(unique=True)
    kind = models.CharField(max_length=20)
    location = models.TextField(blank=True, help_text="The file, folder or address that was read.")
    folder = models.TextField(blank=True, help_text="Local pictures lie below this folder.")
    notice = models.TextField(blank=True, help_text="Shown on pages, where the source's terms ask for it.")

    def __str__(self) -> str:
        return self.name


class User(models.Model):
    """Someone who owns or tags photos; not an account on this site."""

    name = models.TextField(unique=True)

    def __str__(self) -> str:
        return self.name


class Tag(models.Model):
    key = models.TextField(unique=True, help_text="The tag's identity.")

    def __str__(self) -> str:
        return self.key


class Spelling(models.Model):
    """A way to write a tag other than its key."""

    text = models.TextField(unique=True)

    def __str__(self) -> str:
        return self.text


class PhotoQuerySet(models.QuerySet["Photo"]):
    def current(self) -> "PhotoQuerySet":
        """Leave out what an unfinished import has staged and what a finished one has replaced."""
        batch = Coalesce(models.Subquery(State.objects.values("batch")), 0)
        return self.filter(models.Q(retired=None) | models.Q(retired__gt=batch), batch__lte=batch)


class Photo(models.Model):
    source = models.ForeignKey(Source, models.PROTECT, related_name="photos")
    key = models.TextField("id", help_text="The photo's id in its source.")
    title = models.TextField(blank=True)
    owner = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="photos")
    taken = models.CharField(max_length=19, blank=True, help_text="The camera's wall clock: 2010-08-14T18:23:36.")
    image = models.TextField(blank=True)
    page = models.TextField(blank=True)
    license = models.TextField("licence", blank=True)
    width = models.PositiveIntegerField(null=True, blank=True)
    height = models.PositiveIntegerField(null=True, blank=True)
    digest = models.BigIntegerField(help_text="Of the whole record, so that an import can tell what is unchanged.")
    stamp = models.TextField(blank=True, help_text="Of a scanned file, so that the next scan need not open it.")
    fingerprint = models.BigIntegerField(null=True, blank=True, help_text="Recognises a scanned file that has moved.")
    batch = models.PositiveIntegerField(help_text="The import that wrote this row.")
    retired = models.PositiveIntegerField(null=True, blank=True, help_text="The import that replaced or removed it.")

    objects = PhotoQuerySet.as_manager()

    def __str__(self) -> str:
        return self.title or self.key


class Tagging(models.Model):
    """A user's putting a tag on a photo.

    Browsing counts in the index, so only the photo column is indexed; further indexes and constraints would
    multiply the time of a large import.
    """

    photo = models.ForeignKey(Photo, models.DO_NOTHING, db_constraint=False, related_name="taggings")
    tag = models.ForeignKey(Tag, models.DO_NOTHING, db_constraint=False, db_index=False, related_name="+")
    user = models.ForeignKey(User, models.DO_NOTHING, db_constraint=False, db_index=False, null=True, related_name="+")
    spelling = models.ForeignKey(
        Spelling, models.DO_NOTHING, db_constraint=False, db_index=False, null=True, related_name="+"
    )

    def __str__(self) -> str:
        return f"{self.tag} on {self.photo}"
