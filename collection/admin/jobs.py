"""Long work: how far it has come, and how it ended."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from collection.admin.importing import as_on_the_form
from collection.admin.pages import address, looks, paged, show
from collection.models import Job

ENDED = (Job.Status.DONE, Job.Status.FAILED)


@looks("collection.view_job")
def jobs(request: HttpRequest) -> HttpResponse:
    return show(request, "jobs", "Jobs", **paged(request, Job.objects.defer("arguments", "result").order_by("-pk")))


@looks("collection.view_job")
def job(request: HttpRequest, number: int) -> HttpResponse:
    found = get_object_or_404(Job, pk=number)
    # Other apps' jobs show their results on those apps' pages, under their own permissions.
    is_import = found.function.startswith("collection.")
    preview, options = "", dict(found.arguments.get("options", {})) if is_import else {}
    is_trial = options.pop("dry_run", False)
    if is_import and (upload := found.arguments.get("upload")):
        preview = address("table", stored=upload[0], name=upload[1], **options)
    found.error = as_on_the_form(found.error)
    *lines, outcome = (is_import and found.result) or [""]
    context: dict[str, Any] = {
        "report": as_on_the_form("\n".join(lines)),
        "outcome": outcome,
        "preview": preview,
        "is_trial": is_trial,
    }
    return show(request, "job", found.title, job=found, **context)


@require_safe
def progress(request: HttpRequest, number: int) -> HttpResponse:
    """What `admin/jobs/progress.html` asks for. All staff may, as researchers' pages use it too."""
    found = get_object_or_404(Job.objects.defer("arguments", "result"), pk=number)
    if found.status in ENDED:
        return HttpResponseClientRefresh()
    return render(request, "admin/jobs/progress.html", {"job": found})
