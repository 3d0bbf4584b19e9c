"""Changes to a study's design: drawn tasks, the example, and what any change entails."""

from contextlib import suppress
from dataclasses import dataclass

from django.db import transaction

from collection.edition import current_edition
from collection.errors import Refused
from studies.models import Condition, Participant, Question, Study, Task

EXAMPLE_SLUG = "example"
EXAMPLE_CONSENT = (
    "This study compares ways of looking for photos in a collection. You will try three versions of a website, do a "
    "few short tasks in each, and say how it went. It takes about 25 minutes. We test the website, not you."
)
EXPLORING = "Look around the collection as you like, and see what it holds."


@dataclass(frozen=True)
class Order:
    """How many tasks to draw for each set."""

    find: int = 2
    collect: int = 1
    explore: int = 0
    practice: bool = True
    time_limit: int | None = 180
    seed: int = 1


def begin_change(study: Study) -> int:
    """Refuse if the design is fixed; else discard previews and pilots, which tried another, and count them.

    Call it in the transaction that makes the change.
    """
    if study.locked().is_fixed:
        raise Refused(f"“{study}” is open or has participants, so its design is fixed. Make a copy, and change that.")
    return discard_rehearsals(study)


def discard_rehearsals(study: Study) -> int:
    rehearsals = study.participants.exclude(mode=Participant.Mode.REAL)
    return rehearsals.delete()[1].get(Participant._meta.label, 0)


def draw_tasks(study: Study, order: Order) -> list[Task]:
    """Replace the study's tasks with drawn ones: a set for each condition, or between subjects one for all."""
    from facets.meaning.model import PART, Meanings
    from studies.design.drawing import deal, draw_photos, draw_queries, unfit_tags

    edition = current_edition()
    index, unfit = edition.index, unfit_tags(edition.part(PART, Meanings))
    sets = study.conditions.count() if study.is_within else 1
    if not sets:
        raise Refused("Add the conditions first: each gets a set of tasks.")
    practised = sets if order.practice else 0
    photos = draw_photos(index, sets * order.find + (practised if order.find else 0), order.seed)
    queries = draw_queries(index, sets * order.collect + (0 if order.find else practised), order.seed, unfit)
    practice = photos[sets * order.find :] + queries[sets * order.collect :]
    hands = (deal(practice, sets), deal(photos[: sets * order.find], sets), deal(queries[: sets * order.collect], sets))
    tasks = []
    for number, (for_practice, to_find, to_collect) in enumerate(zip(*hands, strict=True), 1):
        common = {"study": study, "task_set": number, "time_limit": order.time_limit}
        for drawn in (*for_practice, *to_find, *to_collect):
            task = Task(photo=drawn.photo, practice=drawn in for_practice, **common)
            if drawn.tags:
                task.kind, task.query = Task.Kind.COLLECT, drawn.query
                task.instructions = f"Collect the photos that have all of these tags: “{'”, “'.join(drawn.tags)}”."
            tasks.append(task)
        tasks += [Task(kind=Task.Kind.EXPLORE, instructions=EXPLORING, **common) for _ in range(order.explore)]
    with transaction.atomic():
        begin_change(study)
        study.tasks.all().delete()
        return Task.objects.bulk_create(tasks)


def create_example() -> tuple[Study, bool]:
    """Return the example study, and whether it is new: one that exists is left as it is."""
    with transaction.atomic():
        defaults = {"title": "Looking for photos", "consent_text": EXAMPLE_CONSENT}
        study, is_new = Study.objects.get_or_create(slug=EXAMPLE_SLUG, defaults=defaults)
        if is_new:
            _fill_example(study)
        return study, is_new


def _fill_example(study: Study) -> None:
    Condition.objects.create(study=study, name="Tag cloud", cloud=True)
    Condition.objects.create(study=study, name="Published facets", facets="paper")
    Condition.objects.create(study=study, name="Default facets", facets="default")
    Question.objects.create(
        study=study,
        name="photo_searching",
        moment=Question.Moment.START,
        kind=Question.Kind.CHOICE,
        text="How often do you look for photos online?",
        options="Every day\nEvery week\nEvery month\nLess often",
    )
    Question.objects.create(
        study=study, name="comments", kind=Question.Kind.TEXT, text="What helped, and what did not?", required=False
    )
    # A collection may be too small for both kinds of task, or have no pictures.
    for order in (Order(), Order(find=0, collect=2), Order(collect=0), Order(find=1, collect=0, practice=False)):
        with suppress(Refused):
            draw_tasks(study, order)
            return
    draw_tasks(study, Order(find=0, collect=0, explore=1, practice=False))
