"""Time a user study: a participant's pages beside a visitor's, and the researcher's pages and files.

Six simulated participants take the example study. For the large study their rows are copied a hundred times.
"""

import shutil
from collections.abc import Iterator

from benchmarks.backstage import curator_cookie
from benchmarks.client import LIKE_A_BROWSER, Client
from benchmarks.report import duration, median, note, print_grid
from benchmarks.sites import facetry_site, run_facetry, run_in_site
from benchmarks.workspace import TITLES, collection_file, work_folder

PILOTS, TAGS, REPEATS = 6, 40, 3
SIZES = {"sample": 6, "100k": 600}
TOKEN = "0" * 40
PAGES = {
    "Try and open": "launch/",
    "Monitor": "monitor/?mode=pilot",
    "A participant's path": "participants/1/",
    "Results": "results/?pilots=on",
    "One plot": "results/time.svg?pilots=on",
    "Data and codebook, zipped": "results/data.zip?pilots=on",
}


def furnish(participants: int) -> None:
    """Run in the site: copy the pilots up to this many, and put one more participant into a trial with facets."""
    from django.db import transaction

    from studies.models import Answer, Event, Participant, Study
    from studies.taking import enrolment, progress
    from studies.taking.itinerary import Stage, current_step

    study = Study.objects.get()
    originals = list(study.participants.values_list("pk", flat=True))
    with transaction.atomic():
        for number in range(len(originals) + 1, participants + 1):
            person = Participant.objects.get(pk=originals[number % len(originals)])
            trials, answers = list(person.trials.prefetch_related("events")), list(person.answers.all())
            person.pk, person.number, person.place, person.token = None, number, number, enrolment.new_token()
            person.save()
            copies = {}
            for trial in trials:
                events, copies[trial.pk] = list(trial.events.all()), trial
                trial.pk, trial.participant = None, person
                trial.save()
                for event in events:
                    event.pk, event.trial = None, trial
                Event.objects.bulk_create(events)
            for answer in answers:
                answer.pk, answer.participant, answer.trial = None, person, copies.get(answer.trial_id or 0)
            Answer.objects.bulk_create(answers)
    Study.objects.update(arrivals=participants)
    study.tasks.update(time_limit=None)
    person = enrolment.enrol(study, Participant.Mode.PREVIEW, TOKEN, "", enrolment.Recruit())
    person.trials.update(condition=study.conditions.get(facets="default"))
    while current_step(person).stage != Stage.TRIAL:
        progress.advance(person)
    progress.start(progress.trial_at(person, 1))


def browsing(port: int) -> Iterator[tuple[str, str]]:
    visitor, participant = (
        Client(port, LIKE_A_BROWSER),
        Client(port, {"Cookie": f"facetry_study={TOKEN}", **LIKE_A_BROWSER}),
    )
    paths = [f"/?{tag['query']}" for tag in Client(port).fetch("/api/tags/").json()["tags"][:TAGS]]
    for title, client in (("A visitor's browse page", visitor), ("A participant's, recorded", participant)):
        client.times(paths)
        yield f"{title}, facets already mined", duration(median(client.times(paths)))


def measure(name: str, participants: int) -> Iterator[tuple[str, str]]:
    note(f"{TITLES[name]}: a study of {participants}")
    shutil.rmtree(work_folder("studies", name))
    data = work_folder("studies", name)
    run_facetry(data, "import_photos", collection_file(name))
    with facetry_site(data) as site:
        yield "`study_example`", duration(run_facetry(data, "study_example").seconds)
        piloting = run_facetry(data, "study_pilot", "example", "--participants", str(PILOTS))
        yield f"`study_pilot`, {PILOTS} participants", duration(piloting.seconds)
        run_in_site(data, f"from benchmarks.studies import furnish; furnish({participants})")
        yield from browsing(site.port)
        researcher = Client(site.port, {"Cookie": curator_cookie(data), **LIKE_A_BROWSER})
        for page, path in PAGES.items():
            first, *again = researcher.times([f"/admin/studies/study/1/{path}"] * (1 + REPEATS))
            yield f"{page}, first time / again", f"{duration(first)} / {duration(median(again))}"
    export = run_facetry(data, "study_export", "example", data / "export", "--include-pilots")
    yield "`study_export`", duration(export.seconds)


if __name__ == "__main__":
    columns = {f"{TITLES[name]}, {size} participants": dict(measure(name, size)) for name, size in SIZES.items()}
    print_grid("User studies", columns)
