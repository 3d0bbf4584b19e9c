"""How a browser shows who it is: two cookies, and signed links for previews and pilots."""

import re
from datetime import timedelta

from django.conf import settings
from django.core import signing
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.urls import reverse

from collection.errors import Refused
from studies.models import Participant, Study

# Both hold the token. One stays with its study's pages, for the completion code and for withdrawing. The other goes
# with every request to the site, and only while the study is under way.
KNOWN, TAKING_PART = "facetry_participant", "facetry_study"
TOKEN = re.compile(r"[0-9a-f]{40}")
COOKIE_LIFE, TICKET_LIFE = timedelta(days=365), timedelta(days=7)


def home_of(study: Study) -> str:
    return reverse("studies:step", args=[study.slug])


def token_in(request: HttpRequest, cookie: str) -> str:
    token = request.COOKIES.get(cookie, "")
    return token if TOKEN.fullmatch(token) else ""


def participant_in(request: HttpRequest, slug: str) -> Participant | None:
    known = Participant.objects.select_related("study").filter(token=token_in(request, KNOWN), study__slug=slug)
    return known.first()


def remember(request: HttpRequest, response: HttpResponseBase, participant: Participant) -> None:
    paths = {KNOWN: home_of(participant.study), TAKING_PART: reverse("browse")}
    for name, path in paths.items():
        if name == TAKING_PART and not participant.may_go_on:
            release(response)
        elif request.COOKIES.get(name) != participant.token:
            secure = settings.SESSION_COOKIE_SECURE
            response.set_cookie(
                name, participant.token, COOKIE_LIFE, path=path, secure=secure, httponly=True, samesite="Lax"
            )


def release(response: HttpResponseBase) -> None:
    response.delete_cookie(TAKING_PART, path=reverse("browse"))


def forget(response: HttpResponseBase, study: Study) -> None:
    response.delete_cookie(KNOWN, path=home_of(study))
    release(response)


def rehearsal_link(study: Study, mode: str) -> str:
    return f"{home_of(study)}?ticket={signing.dumps([study.pk, mode], salt=__name__)}"


def mode_of(study: Study, ticket: str) -> str:
    if not ticket:
        return Participant.Mode.REAL
    try:
        number, mode = signing.loads(ticket, salt=__name__, max_age=TICKET_LIFE)
    except signing.BadSignature:
        number = None
    if number != study.pk:
        raise Refused("This preview link is no longer valid. The study’s admin page makes a new one.")
    return str(mode)
