"""What a new data folder is given."""

import secrets
from pathlib import Path

from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction

from collection.models import Photo, State
from collection.progress import Progress

FIRST_CURATOR = "curator"


def make_first_curator() -> str | None:
    """Return the new account's password, which is stored only as a hash, or None if there are accounts already."""
    if User.objects.exists():
        return None
    password = secrets.token_urlsafe(12)
    with transaction.atomic():
        State.lock()
        if User.objects.exists():
            return None
        User.objects.create_superuser(FIRST_CURATOR, password=password)
    return password


def sample_folder() -> Path:
    return Path(settings.FACETRY_DATA, "sample")


def load_sample_if_empty(progress: Progress) -> bool:
    if Photo.objects.current().exists():
        return False
    from collection.importing import import_sample
    from collection.sample import write_sample

    progress("Drawing the sample")
    import_sample(write_sample(sample_folder()), progress)
    return True
