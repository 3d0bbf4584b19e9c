"""The lab's pages. A trial is a job, so it keeps its address and its results."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.views.decorators.http import require_POST, require_safe

from collection.admin.pages import announce
from collection.curation import save_settings
from collection.errors import Refused
from collection.models import Job, Rule, State
from collection.plots import figure, svg_response
from directory.building.placements import PLACING
from directory.lab.forms import TrialForm
from directory.lab.results import comparison, drawing, figures_of
from directory.lab.trials import FUNCTION, described, request_trial
from directory.options import DirectoryOptions
from directory.published import default_options, site_options
from facets.options import Method

EARLIER_TRIALS = 8
TRIAL = "admin:directory_directorylab_trial"


def _job(number: int) -> Job:
    return get_object_or_404(Job, pk=number, function=FUNCTION)


def _options(job: Job) -> DirectoryOptions:
    return DirectoryOptions().overridden(job.arguments["settings"])


def _page(request: HttpRequest, job: Job | None, form: TrialForm | None = None) -> TemplateResponse:
    rules = Rule.book()
    saved = site_options(rules)
    options = _options(job) if job else saved
    done = Job.objects.filter(function=FUNCTION, status=Job.Status.DONE).order_by("-pk")[:EARLIER_TRIALS]
    context = {
        "title": "Directory lab",
        "form": form or TrialForm(initial=options.settings()),
        "job": job,
        "site": described(saved),
        "is_published": described(options) == described(saved),
        "sets_moves_aside": options.method is Method.PAPER and bool(rules.of(*PLACING)),
        "earlier": [
            (each, described(_options(each)), figures_of(each.result["columns"][0])) for each in done if each.result
        ],
    }
    if job and job.result:
        is_stale = job.result["revision"] != State.read().revision
        context |= {"rows": comparison(job.result["columns"]), "is_stale": is_stale}
    return TemplateResponse(request, "directory/lab/lab.html", context)


@require_safe
def lab(request: HttpRequest, number: int | None = None) -> HttpResponse:
    return _page(request, None if number is None else _job(number))


@require_POST
def start(request: HttpRequest) -> HttpResponse:
    form = TrialForm(request.POST)
    return redirect(TRIAL, request_trial(form.settings()).pk) if form.is_valid() else _page(request, None, form)


@require_safe
def plot(request: HttpRequest, number: int, name: str) -> HttpResponse:
    result = _job(number).result
    if not (found := result and drawing(name, result["columns"])):
        raise Http404
    size, draw = found
    with figure(*size) as drawn:
        draw(drawn)
        return svg_response(drawn)


@require_POST
def publish(request: HttpRequest, number: int) -> HttpResponse:
    tried, defaults = _options(_job(number)).settings(), default_options().settings()
    try:
        change = save_settings(
            "directory", {name: tried[name] for name in tried if tried[name] != defaults[name]}, request.user
        )
    except Refused as refusal:
        messages.error(request, str(refusal))
    else:
        announce(request, change, "Published. Visitors get this directory as soon as it is whole.")
    return redirect(TRIAL, number)
