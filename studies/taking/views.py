"""The study's one page, which shows whatever step is next, and what the task bar sends."""

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from collection.errors import Refused
from studies.design.conditions import describe
from studies.models import Participant, Study, Task, Trial
from studies.recording.actions import SCREENS
from studies.recording.reports import Report, take_report
from studies.recording.visit import Visit
from studies.taking import progress
from studies.taking.arriving import is_someone_else, welcome
from studies.taking.enrolment import completion_address, completion_code
from studies.taking.itinerary import Stage, Step, conditions_of, current_step
from studies.taking.pages import notice, show, study_page
from studies.taking.questions import Questionnaire
from studies.taking.tickets import home_of, remember

LONGEST_REF = 19


@study_page
@require_http_methods(["GET", "HEAD", "POST"])
def step(request: HttpRequest, study: Study, participant: Participant | None) -> HttpResponse:
    if participant is None or is_someone_else(request, participant):
        return welcome(request, study, request.GET)
    was_under_way, trial = not participant.finished, progress.current_trial(participant)
    if was_under_way and participant.finished:
        return redirect(_next_address(participant))
    is_submitted = request.method == "POST" and participant.may_go_on
    response = _submit(request, participant, trial) if is_submitted else _present(request, participant, trial)
    remember(request, response, participant)
    return response


def _present(
    request: HttpRequest, participant: Participant, trial: Trial | None, form: Questionnaire | None = None
) -> HttpResponse:
    study = participant.study
    if participant.finished:
        code, onward = completion_code(participant), completion_address(participant)
        response = show(
            request, "finished", study, participant, code=code, onward=onward, ended=_just_ended(participant)
        )
        # Only once, and never past a debriefing: whoever comes back may want to withdraw.
        if onward and "done" in request.GET and not study.closing_text and participant.mode == Participant.Mode.REAL:
            response["Refresh"] = f"4; url={redirect(onward).url}"
        return response
    if not participant.may_go_on:
        return notice(request, study, participant, "This study has closed", "Thank you for the time that you gave it.")
    if trial and trial.is_running:
        return redirect(_last_address(trial))
    now, ended = current_step(participant), _just_ended(participant)
    if trial:
        return show(request, "ready", study, participant, trial=trial, ended=ended)
    if now.stage == Stage.INTRODUCTION:
        conditions = conditions_of(participant)
        about = {
            "block_number": now.block,
            "blocks": len(conditions),
            "description": describe(conditions[now.block - 1]),
        }
        return show(request, "introduction", study, participant, 200, ended=ended, **about)
    form = form or Questionnaire(participant)
    return show(request, "questions", study, participant, form=form, stage=now.stage, ended=ended)


def _just_ended(participant: Participant) -> Trial | None:
    """Return the trial that the last step was, to say how it went. A void trial's questions were skipped."""
    before = Step(*participant.itinerary[max(participant.step - 1, 0)])
    trial = progress.trial_at(participant, before.trial) if before.trial else None
    return trial if trial and (before.stage == Stage.TRIAL or trial.outcome == Trial.Outcome.VOID) else None


def _submit(request: HttpRequest, participant: Participant, trial: Trial | None) -> HttpResponse:
    if request.POST.get("step") != str(participant.step):
        return redirect(home_of(participant.study))
    if trial:
        progress.start(trial)
        return redirect(_last_address(trial))
    if current_step(participant).stage == Stage.INTRODUCTION:
        with progress.at_step(participant, participant.step) as is_current:
            if is_current:
                progress.advance(participant)
    elif (form := Questionnaire(participant, request.POST)).is_valid():
        form.save()
    else:
        return _present(request, participant, None, form)
    return redirect(_next_address(participant))


@study_page
@require_POST
def act(request: HttpRequest, study: Study, participant: Participant | None) -> HttpResponse:
    """Choose a photo, give up or finish. A script gets JSON, and stays on its page while the trial goes on."""
    given = request.POST
    trial = participant and progress.current_trial(participant)
    onward, state = home_of(study), None
    if participant and trial and trial.is_running and given.get("trial") == str(trial.position):
        page = given.get("page", "")
        if "stop" in given:
            progress.stop(trial, gives_up=given["stop"] == "give_up")
        else:
            progress.choose(trial, _ref(given.get("choose") or given.get("drop", "")), "choose" in given, page)
        if trial.is_running:
            is_ours = page.startswith(reverse("browse")) and url_has_allowed_host_and_scheme(page, None)
            onward, state = page if is_ours else _last_address(trial), _choices(trial)
        else:
            onward = _next_address(participant)
    if request.headers.get("Accept") == "application/json":
        return JsonResponse(state or {"go": onward})
    return redirect(onward)


@study_page
@require_POST
def report(request: HttpRequest, study: Study, participant: Participant | None) -> HttpResponse:
    form = Report(request.POST)
    if not (participant and form.is_valid()):
        return HttpResponse(status=400)
    take_report(participant, form.cleaned_data)
    return HttpResponse(status=204)


@study_page
@require_safe
def cue(
    request: HttpRequest, study: Study, participant: Participant | None, number: int, position: int
) -> HttpResponse:
    """Show the photo to find. The address holds the participant's number, for browsers that several people share."""
    from studies.design.pictures import cue_response

    trial = participant and participant.number == number and progress.current_trial(participant)
    if not (trial and trial.position == position and trial.is_running):
        raise Http404
    return cue_response(request, trial.task)


def _choices(trial: Trial) -> dict[str, object]:
    is_collecting = trial.task.kind == Task.Kind.COLLECT
    basket = render_to_string("studies/basket.html", {"visit": Visit(trial)}) if is_collecting else ""
    return {"chosen": [str(ref) for ref in trial.chosen], "basket": basket}


def _last_address(trial: Trial) -> str:
    screens = trial.events.filter(page__in=SCREENS).order_by("-pk").values_list("address", flat=True)
    condition = trial.condition
    starts_in_directory = condition.directory and not (condition.cloud or condition.facets)
    return screens.first() or reverse("directory" if starts_in_directory else "browse")


def _next_address(participant: Participant) -> str:
    return home_of(participant.study) + ("?done" if participant.finished else "")


def _ref(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) <= LONGEST_REF and int(text) < 2**63):
        raise Refused("That is not a photo.")
    return int(text)
