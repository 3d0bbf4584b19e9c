"""What all of a participant's pages share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.cache import add_never_cache_headers

from collection.errors import Refused
from studies.models import Participant, Study
from studies.taking.tickets import participant_in

View = Callable[..., HttpResponse]


def study_page(view: View) -> View:
    """Call the view with its study and, if the browser is known, its participant. A refusal becomes a notice."""

    @login_not_required
    @wraps(view)
    def page(request: HttpRequest, slug: str, **arguments: Any) -> HttpResponse:
        participant = participant_in(request, slug)
        study = participant.study if participant else get_object_or_404(Study, slug=slug)
        try:
            response = view(request, study, participant, **arguments)
        except Refused as refusal:
            response = notice(request, study, participant, "Sorry", str(refusal), status=403)
        except Participant.DoesNotExist:
            response = notice(request, study, None, "You have withdrawn", "Your data have been deleted.", status=403)
        if "Cache-Control" not in response:
            add_never_cache_headers(response)
        return response

    return page


def show(
    request: HttpRequest, template: str, study: Study, participant: Participant | None, status: int = 200, **more: Any
) -> HttpResponse:
    return render(
        request, f"studies/{template}.html", {"study": study, "participant": participant, **more}, status=status
    )


def notice(
    request: HttpRequest, study: Study, participant: Participant | None, heading: str, text: str, status: int = 200
) -> HttpResponse:
    return show(request, "notice", study, participant, status, heading=heading, text=text)
