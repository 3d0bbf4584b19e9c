"""Who is taking part, and the path that each took."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404

from collection.admin.pages import acts, back, looks, paged
from collection.spreadsheets import csv_response
from studies.admin.forms import ExclusionForm, ModeForm, values_of
from studies.admin.pages import SEE_DATA, done, show, study_at
from studies.analysis.monitor import standing_of
from studies.analysis.path import moment_of
from studies.models import Participant, Recruitment
from studies.taking.enrolment import completion_code, set_excluded, withdraw
from studies.taking.progress import end_overdue_trials

RECRUITMENT_HEADER = ("participant", "status", "completion_code", "PROLIFIC_PID", "STUDY_ID", "SESSION_ID")


def _mode(request: HttpRequest) -> str:
    return str(values_of(ModeForm(request.GET))["mode"] or Participant.Mode.REAL)


def _participant_at(pk: int, number: int) -> Participant:
    return get_object_or_404(Participant.objects.select_related("study"), study=study_at(pk), number=number)


@looks(SEE_DATA)
def monitor(request: HttpRequest, pk: int) -> HttpResponse:
    study, mode = study_at(pk), _mode(request)
    template = "standing" if "HX-Request" in request.headers else ""
    return show(
        request,
        "monitor",
        study,
        template,
        standing=standing_of(study, mode),
        mode=mode,
        modes=Participant.Mode.choices,
    )


@looks(SEE_DATA)
def participants(request: HttpRequest, pk: int) -> HttpResponse:
    study, mode = study_at(pk), _mode(request)
    rows = paged(request, study.participants.filter(mode=mode).order_by("number"))
    return show(request, "participants", study, mode=mode, modes=Participant.Mode.choices, **rows)


@looks(SEE_DATA)
def participant(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    person = _participant_at(pk, number)
    end_overdue_trials(person.study)
    trials = list(person.trials.select_related("task", "condition").filter(started__isnull=False))
    trial = next(
        (each for each in trials if str(each.position) == request.GET.get("trial")), trials[0] if trials else None
    )
    moment = trial and moment_of(trial, request.GET.get("event", ""))
    answers = person.answers.select_related("condition", "trial").order_by("step", "pk")
    context = {"person": person, "trials": trials, "trial": trial, "moment": moment, "answers": answers}
    return show(request, "participants", person.study, "participant", **context)


@acts("studies.change_participant")
def exclude(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    person, given = _participant_at(pk, number), values_of(ExclusionForm(request.POST))
    set_excluded(person, **given)
    said = "is excluded, and their place goes to the next who arrives" if given["excluded"] else "counts again"
    messages.success(request, f"{person} {said}.")
    return back(request)


@acts("studies.delete_participant")
def remove(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    person = _participant_at(pk, number)
    withdraw(person)
    return done(request, person.study, f"{person} has been withdrawn, and their data deleted.", "participants")


@looks("studies.view_recruitment")
def recruitment(request: HttpRequest, pk: int) -> HttpResponseBase:
    """For paying participants. It holds no measure and no answer."""
    study = study_at(pk)
    known = Recruitment.objects.filter(participant__study=study)
    ids = {
        pk: rest for pk, *rest in known.values_list("participant", "prolific_pid", "prolific_study", "prolific_session")
    }
    rows = [
        (str(each), each.status, each.finished and completion_code(each), *ids.get(each.pk, ("", "", "")))
        for each in study.participants.filter(mode=Participant.Mode.REAL)
    ]
    return csv_response(f"{study.slug}-recruitment.csv", RECRUITMENT_HEADER, rows)


@acts("studies.delete_recruitment")
def erase_recruitment(request: HttpRequest, pk: int) -> HttpResponse:
    study = study_at(pk)
    erased = Recruitment.objects.filter(participant__study=study).delete()[0]
    return done(request, study, f"Recruitment ids erased: {erased}.", "participants")
