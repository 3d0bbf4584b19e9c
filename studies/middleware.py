"""Put the site under a participant's condition, and record what they do. Without the cookie, nothing happens."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import Resolver404, resolve
from django.utils.cache import add_never_cache_headers

from collection.edition import NotReadyError, current_edition
from studies.design.conditions import options_for
from studies.design.targets import can_be_done
from studies.models import Participant, Task, Trial
from studies.recording.visit import Visit, record
from studies.taking.tickets import TAKING_PART, home_of, release, token_in

PICTURES = ("thumbnail", "picture")
NO_TASK = "No task is running. Go back to the study’s page."


class StudyMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if TAKING_PART not in request.COOKIES or (view := _site_view(request)) is None:
            return self.get_response(request)
        if view in PICTURES and not settings.FACETRY_LOGIN_REQUIRED:
            return self.get_response(request)
        token = token_in(request, TAKING_PART)
        if trial := running_trial(token):
            return self._within(trial, request, view)
        participant = Participant.objects.select_related("study").filter(token=token).first()
        if not (participant and participant.may_go_on):
            response = self.get_response(request)
            release(response)
            return response
        # A researcher in the middle of a preview still needs the pictures on the admin's pages.
        return self.get_response(request) if view in PICTURES else _send_back(request, participant, view)

    def _within(self, trial: Trial, request: HttpRequest, view: str) -> HttpResponse:
        controls = "" if trial.task.kind == Task.Kind.EXPLORE else "studies/controls.html"
        options = replace(options_for(trial.condition), banner="studies/bar.html", photo_controls=controls)
        visit = Visit(trial)
        vars(request).update(browsing=options, visit=visit)
        response = self.get_response(request)
        if view not in PICTURES:
            # Back must ask the server, both to be recorded and to show the task as it now stands.
            add_never_cache_headers(response)
            if request.method == "GET" and response.status_code not in range(300, 400):
                record(request, visit, view, response.status_code)
        return response


def running_trial(token: str) -> Trial | None:
    running = Trial.objects.filter(participant__token=token, started__isnull=False, ended=None)
    trial = running.select_related("participant__study", "condition", "task").first()
    if not (trial and trial.participant.may_go_on) or trial.is_overdue:
        return None
    with suppress(NotReadyError):
        edition = current_edition()
        if edition.revision != trial.revision and not can_be_done(trial.task, edition.index):
            return None
    return trial


def _site_view(request: HttpRequest) -> str | None:
    """Name the view if it is the public site's. The admin, the study's own pages and the like are not."""
    try:
        match = resolve(request.path_info)
    except Resolver404:
        return None
    is_apart = match.namespace or match.url_name == "health" or not getattr(match.func, "login_required", True)
    return None if is_apart else match.url_name or ""


def _send_back(request: HttpRequest, participant: Participant, view: str) -> HttpResponse:
    home = home_of(participant.study)
    if view.startswith("api-"):
        response: HttpResponse = JsonResponse({"error": NO_TASK}, status=403)
    elif "HX-Request" in request.headers:
        response = HttpResponse(headers={"HX-Redirect": home})
    else:
        response = redirect(home)
    add_never_cache_headers(response)
    return response
