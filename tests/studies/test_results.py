import csv
import json
import math
import shutil
import zipfile
from io import BytesIO

import pytest
from django.apps import apps
from django.contrib.auth.models import Permission
from django.core.management import call_command
from pytest import approx

from studies.analysis.findings import findings_of, tallies_of
from studies.analysis.selection import Selection
from studies.models import Question, Trial
from studies.taking.enrolment import set_excluded
from studies.taking.tickets import rehearsal_link
from tests.studies.designs import EXPLORE, THREE, design, opened, ref

PROLIFIC = "/study/s/?PROLIFIC_PID=secret-pid&SESSION_ID=secret-session"
TASKS = [{"photo": ref(0), "practice": True}, {"photo": ref(1)}, {"photo": ref(2)}]


def finding(study, name, **selection):
    return next(each for each in findings_of(study, Selection(**selection)) if each.measure.name == name)


def read(folder, name):
    with (folder / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_the_participant_is_the_unit_and_within_subjects_is_paired(person):
    study = opened(design(*THREE[:2], tasks=[*TASKS, EXPLORE]))
    for base, ratio in ((10, 2), (20, 4), (40, 8)):
        trials = person(study).finish().row.trials
        trials.update(seconds=1e6)  # stays on practice and on free exploring
        for photo, factor in ((1, 0.5), (2, 2)):
            trials.filter(task__photo=ref(photo), condition__name="C1").update(seconds=base * ratio * factor)
            trials.filter(task__photo=ref(photo), condition__name="C2").update(seconds=base * factor)
    found = finding(study, "time")
    assert [(each.n, each.mean) for _, each in found.estimates] == [(3, approx(80)), (3, approx(20))]
    difference = found.pairs[0].difference
    assert (difference.value, difference.test.name) == (approx(4), "Paired t-test")
    assert (difference.test.statistic, difference.test.degrees) == (approx(2 * math.sqrt(3)), (2,))
    assert finding(study, "time", kind="explore").estimates[0][1].mean == approx(1e6)


def test_between_subjects_is_unpaired_and_pairs_are_corrected(person):
    study = opened(design(*THREE, design="between"))
    for number in range(6):
        trial = person(study).finish().trial()
        Trial.objects.filter(pk=trial.pk).update(seconds=10 ** int(trial.condition.name[1]) * (1 + number / 50))
    found = finding(study, "time")
    assert [(pair.difference.sizes, pair.difference.test.name) for pair in found.pairs] == [
        ((2, 2), "Welch’s t-test")
    ] * 3
    best = min(found.pairs, key=lambda pair: pair.difference.test.p)
    assert best.p_holm == approx(3 * best.difference.test.p)
    assert best.p_holm_all > best.p_holm
    assert found.overall.name == "Welch’s ANOVA"


def test_only_those_asked_for_are_counted(person):
    study = opened(design(tasks=TASKS[1:]))
    person(study).finish()
    set_excluded(person(study).finish().row, True)
    person(study).to_task().send("study-act", stop="give_up")
    for mode in ("pilot", "pilot", "preview"):
        person(study, rehearsal_link(study, mode)).finish()
    counted = lambda **selection: finding(study, "success", **selection).estimates[0][1].n  # noqa: E731
    assert [counted(), counted(unfinished=True), counted(pilots=True), counted(previews=True)] == [1, 2, 3, 2]


def test_own_questions_are_measured_or_tallied(person):
    study = design(*THREE[:2], ask_preference=True)
    Question.objects.create(study=study, name="fun", moment="condition", text="It was fun.")
    Question.objects.create(study=study, name="hand", moment="start", kind="choice", text="Hand?", options="L\nR")
    opened(study)
    for _ in range(2):
        person(study).finish()
    assert [(each.n, each.mean) for _, each in finding(study, "fun").estimates] == [(2, 1), (2, 1)]
    preference, _, hand = tallies_of(study, Selection())
    assert preference.counts == [("", "C1", 1), ("", "C2", 1), ("", "(none)", 0)]
    assert hand.counts == [("", "L", 2), ("", "R", 0)]


def test_the_files_are_tidy_documented_and_hold_no_identity(person, tmp_path, settings):
    study = design(ask_ease=True)
    Question.objects.create(study=study, name="note", kind="text", text="More?")
    someone = person(opened(study), PROLIFIC).to_task()
    someone.get("/?q=%3Dcmd", REMOTE_ADDR="203.0.113.9")
    someone.get("/?tag=italy")
    someone.send("study-act", choose=ref(0))
    someone.send("study-step", **{"answer-ease": 7})
    someone.send("study-step", **{"answer-note": '=1+1,\n"so"'})
    folder = tmp_path / "new" / "folder"
    shutil.rmtree(settings.FACETRY_DERIVED)  # as after a restore
    call_command("study_export", "s", folder)

    documented = {(row["file"], row["column"]) for row in read(folder, "codebook") if row["description"]}
    for name in ("participants", "trials", "events", "answers", "consents"):
        assert {(f"{name}.csv", column) for column in read(folder, name)[0]} <= documented
    assert {("question", row["question"]) for row in read(folder, "answers")} <= documented
    (trial,), events = read(folder, "trials"), read(folder, "events")
    assert [trial[name] for name in ("participant", "success", "analysed", "chosen")] == ["P1", "1", "1", '["shot-0"]']
    assert [row["label"] for row in events if row["action"] == "search"] == ["'=cmd"]
    assert json.loads(events[-3]["photos"])[int(events[-2]["position"]) - 1] == events[-2]["photo"] == "shot-0"
    assert events[-1]["seconds"] == trial["seconds"]
    assert read(folder, "answers")[1]["answer"] == '\'=1+1,\n"so"'
    written = "".join(path.read_text() for path in folder.iterdir())
    assert not any(secret in written for secret in ("secret-", someone.row.token, someone.response.context["code"]))
    assert "203.0.113" not in str(
        [list(model.objects.values()) for model in apps.get_app_config("studies").get_models()]
    )


@pytest.fixture
def run(person):
    study = design(*THREE, ask_ease=True, ask_sus=True, ask_preference=True)
    study.conditions.filter(name="C1").update(name="<b>$x$")
    for link in (PROLIFIC, ""):
        person(opened(study), link).finish()
    return f"/admin/studies/study/{study.pk}/"


def test_a_researcher_gets_results_plots_and_files(researcher, run):
    page = researcher.get(f"{run}results/").content.decode()
    assert "&lt;b&gt;$x$" in page
    assert "<b>$x$" not in page
    assert all(
        f'id="{name}"' in page for name in ("success", "time", "clicks", "backtracks", "dead_ends", "ease", "sus")
    )
    assert researcher.get(f"{run}results/time.svg")["Content-Type"] == "image/svg+xml"
    assert researcher.get(f"{run}results/recall.svg").status_code == 404
    assert researcher.get(f"{run}results/?kind=x").status_code == 400
    rows = list(
        csv.DictReader(researcher.get(f"{run}results/statistics.csv").getvalue().decode("utf-8-sig").splitlines())
    )
    assert [row["value"] for row in rows if (row["measure"], row["row"]) == ("sus", "mean")] == ["50.0"] * 3
    assert "events.csv" in zipfile.ZipFile(BytesIO(researcher.get(f"{run}results/data.zip").getvalue())).namelist()
    assert researcher.get(f"{run}monitor/").context["standing"].counts["done"] == 2


def test_recruitment_ids_need_a_permission_of_their_own(researcher, run):
    for page in ("monitor/", "participants/", "participants/1/", "results/"):
        assert b"secret-" not in researcher.get(run + page).content
    assert researcher.get(f"{run}recruitment.csv").status_code == 403
    researcher.user.user_permissions.set(Permission.objects.filter(codename__endswith="_recruitment"))
    assert b"secret-pid" in researcher.get(f"{run}recruitment.csv").getvalue()
    researcher.post(f"{run}recruitment/erase/")
    assert b"secret-pid" not in researcher.get(f"{run}recruitment.csv").getvalue()
    assert Trial.objects.count() == 6
