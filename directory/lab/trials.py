"""Asking for a trial, which runs as a background job."""

from collection.jobs import enqueue
from collection.models import Job
from directory.options import DirectoryOptions, Variant
from facets.options import Method

# By name, so that a worker does not load the builders to serve the lab's pages.
FUNCTION = "directory.lab.running.run_trial"
PAPERS = {Variant.COOCCURRENCE: "The paper’s", Variant.COSINE: "The paper’s by cosine"}


def described(options: DirectoryOptions) -> str:
    method = PAPERS[options.variant] if options.method is Method.PAPER else "Default"
    return f"{method}, b\u00a0=\u00a0{options.branching}, m\u00a0=\u00a0{options.related}"


def request_trial(settings: dict[str, str]) -> Job:
    """Return a new job, unless a click before this one has asked for the same."""
    waiting = Job.objects.filter(function=FUNCTION, finished=None)
    twin = next((job for job in waiting if job.arguments == {"settings": settings}), None)
    title = f"Try a directory: {described(DirectoryOptions().overridden(settings))}"
    return twin or enqueue(FUNCTION, title, settings=settings)
