import pytest
from django.apps import apps
from django.test import Client

from studies.models import Answer, Participant, Question, Recruitment, Study
from studies.taking.enrolment import set_excluded
from studies.taking.tickets import rehearsal_link
from tests.studies.designs import COLLECT, EXPLORE, THREE, design, opened, records, ref
from tests.studies.people import Person

PROLIFIC = "/study/s/?PROLIFIC_PID=pid1&STUDY_ID=job1&SESSION_ID=session1"


def stored_rows():
    return {model.__name__: model.objects.count() for model in apps.get_app_config("studies").get_models()}


def test_nothing_is_stored_before_consent_or_on_declining(photos):
    visitor = Person(opened(design()))
    before = stored_rows()
    visitor.get(PROLIFIC)
    assert "Please help." in visitor.text
    assert "other sites" not in visitor.text
    visitor.get("/study/s/declined/")
    assert "Nothing about you has been recorded" in visitor.text
    assert stored_rows() == before
    assert set(visitor.client.cookies) == {"csrftoken"}


def test_consent_names_the_site_that_pictures_come_from(publish):
    publish(records("https://pictures.example/{}.jpg"))
    visitor = Person(opened(design()))
    visitor.get(visitor.home)
    assert "other sites, such as pictures.example" in visitor.text


def test_a_changed_consent_is_shown_again_and_gets_a_new_version(person):
    study = opened(design())
    first, second = person(study), Person(study)
    second.get(second.home)
    Study.objects.update(consent_text="New terms.")
    second.send("study-step")
    assert "has changed" in second.text
    assert Participant.objects.count() == 1
    second.send("study-step")
    assert (first.row.consent.version, second.row.consent.version) == (1, 2)
    assert first.row.consent.text.startswith("Please help.")


def test_agreeing_twice_takes_one_place(photos):
    visitor = Person(opened(design()))
    visitor.get(visitor.home)
    form = visitor.page.form("study-step")
    visitor.get(visitor.home)
    other_tab = visitor.page.form("study-step")
    visitor.send(form)
    visitor.send(other_tab)
    del visitor.client.cookies["facetry_participant"]  # a double click: the first answer never arrived
    visitor.send(form)
    assert Participant.objects.count() == 1


@pytest.mark.parametrize(
    ("state", "message"),
    [
        ({"status": "draft"}, "not open yet"),
        ({"status": "closed"}, "has closed"),
        ({"places": 0}, "all the participants"),
    ],
)
def test_newcomers_are_turned_away(photos, state, message):
    visitor = Person(opened(design()))
    visitor.get(visitor.home)
    Study.objects.update(**state)
    visitor.send("study-step")
    assert message in visitor.text
    assert not Participant.objects.exists()


def test_an_excluded_participants_place_is_given_out_again(person):
    study = opened(design(*THREE, places=2))
    first, second = person(study), person(study)
    set_excluded(first.row, True, "idle")
    third = person(study)
    order = lambda someone: list(someone.row.trials.values_list("condition", flat=True))  # noqa: E731
    assert (third.row.place, order(third)) == (1, order(first))
    assert order(second) != order(first)
    set_excluded(first.row, False)
    assert first.row.place > 2
    assert order(first) == order(third)


def test_previews_and_pilots_take_no_real_place(person):
    study = design(*THREE, places=1)
    preview = person(study, rehearsal_link(study, "preview"))
    assert "Preview" in preview.text
    real = person(opened(study))
    assert [(each.row.mode, each.row.place) for each in (preview, real)] == [("preview", 1), ("real", 1)]
    assert (
        Person(study).get(rehearsal_link(design(slug="other"), "preview").replace("other", "s", 1)).status_code == 403
    )


def test_a_recruit_comes_back_in_another_browser_only_with_the_same_session(person):
    study = opened(design())
    first = person(study, PROLIFIC).to_task()
    assert Recruitment.objects.values_list("prolific_pid", "prolific_study", "prolific_session").get() == (
        "pid1",
        "job1",
        "session1",
    )
    again, other = Person(study), Person(study)
    again.get(PROLIFIC)
    assert (again.row, again.page.address) == (first.row, "/")
    other.get(PROLIFIC.replace("session1", "session2"))
    assert "already started" in other.text


def test_another_recruit_at_the_same_computer_is_someone_else(person):
    shared = person(opened(design()), PROLIFIC).finish()
    shared.agree(PROLIFIC.replace("1", "2"))
    assert (shared.row.number, shared.row.recruitment.prolific_pid, shared.row.finished) == (2, "pid2", None)


def test_prolifics_placeholders_are_no_ids(person):
    study, link = opened(design()), "/study/s/?PROLIFIC_PID={{%PROLIFIC_PID%}}&SESSION_ID={{%SESSION_ID%}}"
    assert person(study, link).row != person(study, link).row


def test_completion_codes_and_the_redirect(person):
    study = opened(design())
    codes = {person(study).finish().response.context["code"] for _ in range(2)}
    assert len(codes) == 2
    Study.objects.update(completion_code="C0 DE", completion_url="https://recruit.example/done?cc={code}")
    done = person(study).finish()
    assert done.response["Refresh"].endswith("url=https://recruit.example/done?cc=C0%20DE")
    assert "Refresh" not in done.get(done.home)
    assert "C0 DE" in done.text


def test_withdrawing_deletes_everything_and_frees_the_place(person):
    study = opened(design(ask_ease=True))
    before = stored_rows()
    leaver = person(study, PROLIFIC).finish()
    assert Answer.objects.exists()
    leaver.get("/study/s/withdraw/")
    leaver.send(("/study/s/withdraw/", {"csrfmiddlewaretoken": leaver.client.cookies["csrftoken"].value}))
    assert stored_rows() == before | {"Consent": 1}
    assert Study.objects.get().withdrawals == 1
    assert (str(person(study).row), Participant.objects.get().place) == ("P2", 1)


def test_stale_forms_double_nothing_and_never_reset_the_clock(person):
    someone = person(opened(design(tasks=[EXPLORE, EXPLORE], ask_ease=True)))
    someone.send("study-step")
    start = someone.page.form("study-step")
    someone.send(start)
    began, act = someone.trial().started, someone.page.form("study-act")
    someone.get("/?tag=italy")
    someone.send(start)
    assert (someone.trial().started, someone.page.address) == (began, "/?tag=italy")
    someone.send(act, stop="done")
    rating = someone.page.form("study-step")
    someone.send(rating, **{"answer-ease": 6})
    someone.send(rating, **{"answer-ease": 2})
    someone.to_task().send(act, stop="done")
    assert list(Answer.objects.values_list("number", "trial__position")) == [(6, 1)]
    assert someone.trial(2).is_running
    assert someone.events("action").count("start") == someone.events("action").count("end") == 1


def test_a_trial_ends_at_its_limit_however_late_one_comes_back(person):
    someone = person(opened(design(tasks=[{"photo": ref(0), "time_limit": 60}, EXPLORE]))).to_task()
    someone.wait(3600)
    someone.send("study-act", choose=ref(0))
    assert "time for that task is up" in someone.text
    assert (someone.trial().outcome, someone.trial().seconds, someone.trial().success) == ("timed_out", 60, False)


def test_wrong_picks_use_up_the_attempts(person):
    someone = person(opened(design(attempts=2))).to_task()
    for _ in range(2):
        someone.send("study-act", choose=ref(1))
    assert "Tries left: 1" in someone.text
    someone.send("study-act", choose=ref(2))
    assert (someone.trial().outcome, someone.trial().wrong_picks) == ("wrong", 2)


def test_collecting_is_marked_by_precision_and_recall(person):
    someone = person(opened(design(tasks=[COLLECT], pass_mark=0.5))).to_task()
    for number in (0, 15, 30, 30, 1, 2):
        someone.send("study-act", choose=ref(number))
    someone.send("study-act", drop=ref(2))
    assert "4 collected" in someone.text
    someone.send("study-act", stop="done")
    trial = someone.trial()
    assert (trial.relevant, trial.precision, trial.recall, trial.success) == (6, 0.75, 0.5, True)


@pytest.mark.parametrize("fields", [{"stop": "give_up"}, {"stop": "done"}, {"choose": "9" * 19}, {"choose": "²"}, {}])
def test_what_a_task_does_not_offer_is_refused(person, fields):
    someone = person(opened(design(tasks=[{"photo": ref(0), "may_give_up": False}]))).to_task()
    assert someone.send("study-act", **fields).status_code == 403
    assert someone.trial().is_running


def test_questionnaires_are_checked_and_scored(person):
    study = design(*THREE[:2], ask_sus=True, ask_preference=True)
    Question.objects.create(study=study, name="age", moment="start", kind="number", text="Age?")
    Question.objects.create(study=study, name="note", kind="text", text="More?", required=False)
    someone = person(opened(study))
    someone.send("study-step", **{"answer-age": "old"})
    assert "Enter a number" in someone.text
    someone.send("study-step", **{"answer-age": "31"})
    someone.finish()
    first, second = (trial.condition.name for trial in someone.row.trials.all())
    answers = Answer.objects.exclude(question__regex="sus[0-9]").order_by("step")
    assert list(answers.values_list("question", "condition__name", "text")) == [
        ("age", None, "31"),
        ("sus", first, "50"),
        ("sus", second, "50"),
        ("preference", None, first),
    ]


def test_forms_need_the_csrf_token(person):
    someone = person(opened(design())).to_task()
    assert someone.client.post("/study/s/withdraw/").status_code == 403
    assert Client().get("/study/none/").status_code == 404
