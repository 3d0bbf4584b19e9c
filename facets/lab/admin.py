"""The lab's place in the admin: its addresses, and who may use them."""

from collections.abc import Callable
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.template.response import TemplateResponse
from django.urls import URLPattern, path


class LabAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """An entry in the admin that has pages of its own in place of a list and forms."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def guarded(self, view: Callable[..., HttpResponseBase]) -> Callable[..., Any]:
        """Looking takes the permission to view; proving and saving take the permission to change."""

        def checked(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
            may_act = self.has_change_permission(request)
            if not (may_act if request.method == "POST" else self.has_view_permission(request)):
                raise PermissionDenied
            response = view(request, **arguments)
            if isinstance(response, TemplateResponse):
                frame = self.admin_site.each_context(request)
                response.context_data = {**frame, "may_act": may_act, **(response.context_data or {})}
            return response

        return self.admin_site.admin_view(checked)


class FacetLabAdmin(LabAdmin):
    def get_urls(self) -> list[URLPattern]:
        # Not at the top: every command loads the admin, and few need the solvers.
        from facets.lab import views

        return [
            path("", self.guarded(views.lab), name="facets_facetlab_changelist"),
            path("program/", self.guarded(views.program), name="facets_facetlab_program"),
            path("proofs/", self.guarded(views.prove), name="facets_facetlab_prove"),
            path("proofs/<int:number>/", self.guarded(views.proof), name="facets_facetlab_proof"),
            path("save/", self.guarded(views.save), name="facets_facetlab_save"),
        ]
