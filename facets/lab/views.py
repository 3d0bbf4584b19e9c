"""The lab's pages. Each reads the experiment from the address's query string, whatever its HTTP method."""

from collections.abc import Callable
from functools import wraps

import numpy as np
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.text import slugify
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from collection.admin.pages import announce
from collection.curation import save_settings
from collection.edition import current_edition
from collection.errors import Refused
from collection.models import Job
from collection.spreadsheets import attachment
from facets.lab import proofs
from facets.lab.forms import LabForm
from facets.lab.results import results
from facets.solvers.lp_file import lp_lines

SUGGESTED_TAGS = 300
QUICK_SUBSETS = 6


def _lab_address(query_string: str) -> str:
    return reverse("admin:facets_facetlab_changelist") + query_string


def _action(view: Callable[[HttpRequest, LabForm], HttpResponseBase]) -> Callable[[HttpRequest], HttpResponseBase]:
    """Give the view the experiment. A refusal leads back to it, with the reason."""

    @wraps(view)
    def action(request: HttpRequest) -> HttpResponseBase:
        form = LabForm(request.GET.dict(), current_edition())
        try:
            return view(request, form)
        except Refused as refusal:
            messages.error(request, str(refusal))
            back = _lab_address(form.address())
            return HttpResponseClientRedirect(back) if "HX-Request" in request.headers else redirect(back)

    return action


@require_safe
def lab(request: HttpRequest) -> HttpResponse:
    edition = current_edition()
    form, index = LabForm(request.GET.dict(), edition), edition.index
    common = [index.tag_names[tag] for tag in np.flatnonzero(index.tag_counts)[:SUGGESTED_TAGS].tolist()]
    context = {
        "title": "Facet lab",
        "form": form,
        "common_tags": common,
        "quick_subsets": [(tag, form.address(subset=tag, why="")) for tag in common[:QUICK_SUBSETS]],
        "here": form.address(),
        "unasked": form.address(why=""),
        "tabs": {view: form.address(view=view) for view in ("facets", "compare")},
    }
    if form.is_valid():
        context |= results(form)
    return TemplateResponse(request, "lab/lab.html", context)


@require_safe
@_action
def program(request: HttpRequest, form: LabForm) -> HttpResponseBase:
    title = request.GET.get("facet", "")
    lines = lp_lines(*form.trial().program(title))
    return attachment(f"{slugify(title) or 'facet'}.lp", "text/plain; charset=us-ascii", lines)


@require_POST
@_action
def prove(request: HttpRequest, form: LabForm) -> HttpResponse:
    return redirect("admin:facets_facetlab_proof", proofs.request_proof(form, request.POST.get("facet", "")).pk)


@require_safe
def proof(request: HttpRequest, number: int) -> HttpResponse:
    job = get_object_or_404(Job, pk=number, function=proofs.FUNCTION)
    back = _lab_address(f"?{urlencode(job.arguments['state'])}")
    return TemplateResponse(request, "lab/proof.html", {"title": job.title, "job": job, "back": back})


@require_POST
@_action
def save(request: HttpRequest, form: LabForm) -> HttpResponse:
    change = save_settings("facets", form.trial().options.settings(), request.user)
    announce(request, change, "The site now mines facets with these settings.")
    return redirect(_lab_address(form.address()))
