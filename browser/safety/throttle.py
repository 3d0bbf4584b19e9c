"""Limit guesses at passwords, without looking at anybody's network address.

Attempts count against the account's name. A browser that has signed in to the account before holds a signed cookie
and has a count of its own, so a stranger who guesses cannot lock the owner out.
"""

import secrets
from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from unicodedata import normalize

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import render
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.views.decorators.csrf import csrf_protect

from browser.safety.models import Attempt

MAX_ATTEMPTS = 5
WINDOW = timedelta(minutes=15)
COOKIE, COOKIE_AGE = "known_browser", timedelta(days=365)


def throttled(sign_in: Callable[..., HttpResponseBase]) -> Callable[[HttpRequest], HttpResponseBase]:
    @login_not_required
    @csrf_protect
    @wraps(sign_in)
    def view(request: HttpRequest) -> HttpResponseBase:
        if request.method not in ("POST", "PUT"):
            return sign_in(request)
        # As the form reads it, so that no other spelling of the name gets a fresh count.
        account = _hashed(normalize("NFKC", request.POST.get("username", "").strip()))
        key = request.get_signed_cookie(COOKIE, default=None, salt=account, max_age=COOKIE_AGE) or account
        if not _may_try(key):
            return _refusal(request)
        response = sign_in(request)
        if isinstance(response, HttpResponseRedirect):
            Attempt.objects.filter(key=key).delete()
            _remember_browser(response, account)
            # Nothing else removes expired sessions, and this is where they come from.
            request.session.clear_expired()
        return response

    return view


def _hashed(name: str) -> str:
    return salted_hmac(__name__, name, algorithm="sha256").hexdigest()


def _may_try(key: str) -> bool:
    Attempt.objects.filter(made__lt=timezone.now() - WINDOW).delete()
    # Written before it is counted, so that guesses sent all at once cannot slip past together.
    attempt = Attempt.objects.create(key=key)
    if Attempt.objects.filter(key=key).count() <= MAX_ATTEMPTS:
        return True
    attempt.delete()
    return False


def _refusal(request: HttpRequest) -> HttpResponse:
    message = f"Wait {WINDOW.seconds // 60} minutes and try again, or use a browser in which you have signed in before."
    response = render(request, "browser/error.html", {"title": "Too many attempts", "message": message}, status=429)
    response["Retry-After"] = WINDOW.seconds
    return response


def _remember_browser(response: HttpResponse, account: str) -> None:
    response.set_signed_cookie(
        COOKIE,
        secrets.token_hex(16),
        salt=account,
        max_age=COOKIE_AGE,
        path=settings.SESSION_COOKIE_PATH,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Strict",
    )
