"""Run long work outside the request: one job at a time, each to its end once, on whichever host is free."""

import logging
import time
from typing import Any

from django.utils import timezone
from django.utils.module_loading import import_string

from collection.errors import Refused
from collection.locks import exclusive
from collection.models import Job

logger = logging.getLogger(__name__)

MAX_ATTEMPTS = 3
SECONDS_BETWEEN_REPORTS = 0.3


def enqueue(function: str, title: str, /, **arguments: Any) -> Job:
    """Ask for `function(progress, **arguments)`. Arguments and result are JSON, and a second call must be safe."""
    return Job.objects.create(function=function, title=title, arguments=arguments)


def run_next_job() -> bool:
    """Run the oldest unfinished job, and say whether there was one."""
    unfinished = Job.objects.filter(status__in=[Job.Status.WAITING, Job.Status.RUNNING]).order_by("pk")
    if not unfinished.exists():
        return False
    with exclusive("jobs"):
        # A job that is running while we hold the lock was interrupted, so it starts again.
        if job := unfinished.first():
            outcome = _attempt(job)
            status = Job.Status.FAILED if "error" in outcome else Job.Status.DONE
            Job.objects.filter(pk=job.pk).update(status=status, finished=timezone.now(), **outcome)
    return True


def _attempt(job: Job) -> dict[str, Any]:
    if job.attempts >= MAX_ATTEMPTS:
        return {"error": f"It was interrupted {MAX_ATTEMPTS} times, so it is not started again."}
    row = Job.objects.filter(pk=job.pk)
    row.update(status=Job.Status.RUNNING, attempts=job.attempts + 1)
    reported = 0.0

    def progress(step: str, done: int = 0, total: int | None = None) -> None:
        nonlocal reported
        if time.monotonic() - reported > SECONDS_BETWEEN_REPORTS:
            reported = time.monotonic()
            row.update(step=step, done=done, total=total)

    try:
        return {"result": import_string(job.function)(progress, **job.arguments)}
    except Refused as refusal:
        return {"error": str(refusal)}
    except Exception as error:
        logger.exception("The job “%s” failed", job.title)
        return {"error": f"{type(error).__name__}: {error}"}
