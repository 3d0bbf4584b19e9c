from typing import Any

from django.db.models import Count

from collection.management.base import FacetryCommand
from collection.models import Photo, Source


class Command(FacetryCommand):
    help = "List what was imported."

    def handle(self, *args: Any, **options: Any) -> None:
        counts = dict(Photo.objects.current().values_list("source").annotate(Count("pk")))
        sources = Source.objects.filter(pk__in=counts).order_by("name")
        if not sources:
            self.stdout.write("Nothing has been imported yet.")
            return
        rows = [(source.name, source.kind, f"{counts[source.pk]:,}", source.location) for source in sources]
        rows.insert(0, ("Name", "Kind", "Photos", "Read from"))
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        for name, kind, count, location in rows:
            self.stdout.write(f"{name:{widths[0]}}  {kind:{widths[1]}}  {count:>{widths[2]}}  {location}".rstrip())
