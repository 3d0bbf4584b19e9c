"""A small collection, and studies on it."""

from collection.records import Record, photo_ref
from studies.design.opening import open_study
from studies.design.pictures import pictures_to_check
from studies.models import Condition, Study, Task

COUNTRIES, YEARS, SIGHTS = (
    ("italy", "france", "spain"),
    ("2008", "2009"),
    ("church", "tower", "bridge", "castle", "lake"),
)


def ref(number):
    return photo_ref("test", f"shot-{number}")


def records(image="{}.jpg"):
    """Ninety photos, three for each country, year and sight. Photo 0 is italy, 2008, church, like 30 and 60."""
    for n in range(90):
        tags = [COUNTRIES[n % 3], YEARS[n % 2], SIGHTS[n % 5]]
        yield Record(f"shot-{n}", tags, title=f"Title{n}x", owner=f"owner{n % 7}", image=image.format(f"file{n}x"))


def design(*conditions, tasks=None, **fields):
    """Make a draft. By default it has one condition with facets, one photo to find, and no questions."""
    quiet = {"ask_ease": False, "ask_sus": False, "ask_preference": False, "shuffle_tasks": False}
    study = Study.objects.create(
        **{"slug": "s", "title": "Trial run", "consent_text": "Please help.", **quiet, **fields}
    )
    for number, condition in enumerate(conditions or [{"facets": "default", "search": True}], 1):
        Condition.objects.create(study=study, **{"name": f"C{number}", **condition})
    for task in [{"photo": ref(0)}] if tasks is None else tasks:
        Task.objects.create(study=study, **task)
    return study


def opened(study):
    open_study(study, {address for check in pictures_to_check(study) for address in check.addresses})
    study.refresh_from_db()
    return study


COLLECT = {"kind": "collect", "query": "tag=italy&tag=church", "instructions": "Churches in Italy."}  # 0, 15, ... 75
EXPLORE = {"kind": "explore", "instructions": "Look around."}
THREE = ({"cloud": True}, {"facets": "paper"}, {"facets": "default"})
