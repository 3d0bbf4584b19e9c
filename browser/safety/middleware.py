"""The content security policy on every reply, and the sign-in that FACETRY_LOGIN_REQUIRED puts before every view."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.cache import patch_cache_control
from django_htmx.http import HttpResponseClientRedirect

# Remote pictures are linked, never fetched by the server, so they may come from anywhere.
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self' data: https: http:; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)


class SafetyMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        response.setdefault("Content-Security-Policy", POLICY)
        if settings.FACETRY_LOGIN_REQUIRED:
            patch_cache_control(response, private=True)
        return response

    def process_view(self, request: HttpRequest, view: Callable[..., Any], *arguments: Any) -> HttpResponse | None:
        if not (settings.FACETRY_LOGIN_REQUIRED and getattr(view, "login_required", True)):
            return None
        # A study sets the browsing options of a participant in the middle of a task.
        is_participant = hasattr(request, "browsing") and not request.path_info.startswith("/admin/")
        if is_participant or request.user.is_authenticated:
            return None
        if request.path_info.startswith("/api/"):
            return JsonResponse({"error": "Sign in first."}, status=403)
        # Not a fragment's address: after signing in, the visitor should see a whole page.
        if htmx := getattr(request, "htmx", None):
            page = request.get_full_path() if htmx.boosted else htmx.current_url_abs_path or ""
            return HttpResponseClientRedirect(redirect_to_login(page).url)
        return redirect_to_login(request.get_full_path(), getattr(view, "login_url", None))
