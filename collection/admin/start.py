"""The start page: how large the collection is, whether the site is up to date, and what to do next."""

from collections.abc import Sized
from contextlib import suppress
from itertools import takewhile
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.response import TemplateResponse
from django.urls import reverse

from collection.admin.pages import show
from collection.admin.site import sections_for
from collection.curation.frequencies import frequency_plot
from collection.derived import lane_news
from collection.edition import Edition, NotReadyError, current_edition, stale_lanes
from collection.models import Change, Job
from collection.sources.reading import Kind
from collection.text import counted

if TYPE_CHECKING:
    from collection.index.view import Index

RECENT = 5
PARTS = {"browse": "Photos and facets", "directory": "Directory"}


class Step(NamedTuple):
    """Something to do, on the start page."""

    title: str
    detail: str
    done: bool

    @classmethod
    def by_rules(cls, title: str, advice: str, rules: Sized) -> "Step":
        """A step that counts as done with its first rule."""
        return cls(title, f"{counted(len(rules), 'rule')} so far." if rules else advice, bool(rules))


def start(request: HttpRequest) -> TemplateResponse:
    context: dict[str, Any] = {"lanes": [(lane, label, lane_news(lane)) for lane, label in PARTS.items()]}
    with suppress(NotReadyError):
        edition = current_edition()
        context |= edition.remembered("start page", lambda: _overview(edition.index))
        context["steps"] = steps = [
            (reverse(f"admin:{section.view}"), section.step(edition))
            for section in sections_for(request)
            if section.step
        ]
        context["next_step"] = next((step for _, step in steps if not step.done), None)
    if request.user.has_perm("collection.view_rule"):
        context["changes"] = Change.objects.with_counts().order_by("-pk")[:RECENT]
    if request.user.has_perm("collection.view_job"):
        newest = Job.objects.defer("arguments", "result").order_by("-pk")[:RECENT]
        context["jobs"] = list(takewhile(lambda job: job.status != Job.Status.DONE, newest))
    return show(request, "start", "Start", live=True, **context)


def status(request: HttpRequest) -> HttpResponse:
    """The sign in the header, which asks again for as long as the site is catching up."""
    behind = stale_lanes()
    response = render(
        request, "admin/parts/status.html", {"lanes_behind": behind, "news": next(map(lane_news, behind), "")}
    )
    if not behind:
        response["HX-Trigger"] = "caught-up"
    return response


def import_step(edition: Edition) -> Step:
    index = edition.index
    own = [source for source in index.facts.sources if source.kind != Kind.SAMPLE]
    if own:
        return Step("Import photos", f"{counted(index.photo_count, 'photo')} from {counted(len(own), 'source')}.", True)
    sample = " They replace the sample." if index.photo_count else ""
    return Step("Import photos", f"Upload a table of tagged photos, or the pictures themselves.{sample}", False)


def _overview(index: "Index") -> dict[str, Any]:
    hidden_tags = np.count_nonzero(index.mask.tags & (index.tag_photos.lengths > 0))
    sizes = [
        ("photos", index.everything.count, index.photo_count - index.everything.count),
        ("tags", np.count_nonzero(index.tag_counts), hidden_tags),
        ("users", len(index.owner_names) - len(index.mask.users), len(index.mask.users)),
    ]
    return {"sizes": sizes, "plot": frequency_plot(index.tag_counts, index.tag_names)}
