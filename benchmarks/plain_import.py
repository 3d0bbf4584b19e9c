"""The import that Django's manual suggests, into the same tables: the yardstick of `benchmarks.importing`.

It parses the lines, looks names up in dictionaries and calls `bulk_create`, all in one transaction. It checks
nothing, and cannot update.
"""

import json
import os
import sys
from itertools import islice
from pathlib import Path

import django

PHOTOS_A_BATCH = 2000


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "browser.settings"
    django.setup()
    from django.db import transaction

    from collection.management.base import migrate_if_needed
    from collection.models import Photo, Source, Tag, Tagging, User
    from collection.text import tag_key

    migrate_if_needed()
    tags: dict[str, int] = {}
    users: dict[str, int] = {}
    with Path(sys.argv[1]).open(encoding="utf-8") as lines, transaction.atomic():
        source = Source.objects.create(name="plain")
        while records := [json.loads(line) for line in islice(lines, PHOTOS_A_BATCH)]:
            keys = [{tag_key(tag) for tag in record["tags"]} for record in records]
            new_tags = [Tag(key=key) for key in set().union(*keys) if key not in tags]
            tags.update((tag.key, tag.pk) for tag in Tag.objects.bulk_create(new_tags))
            new_users = [User(name=name) for name in {record["owner"] for record in records} if name not in users]
            users.update((user.name, user.pk) for user in User.objects.bulk_create(new_users))
            photos = Photo.objects.bulk_create(
                Photo(
                    source=source,
                    key=record["id"],
                    owner_id=users[record["owner"]],
                    digest=0,
                    batch=0,
                    **{name: record.get(name, "") for name in ("title", "taken", "image", "license")},
                )
                for record in records
            )
            Tagging.objects.bulk_create(
                Tagging(photo_id=photo.pk, tag_id=tags[key], user_id=photo.owner_id)
                for photo, its_keys in zip(photos, keys, strict=True)
                for key in its_keys
            )


if __name__ == "__main__":
    main()
