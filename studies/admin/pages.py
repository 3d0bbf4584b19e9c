"""What a study's pages in the admin share."""

from typing import Any

from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse

from studies.models import Study

SEE, CHANGE, ADD = "studies.view_study", "studies.change_study", "studies.add_study"
SEE_DATA = "studies.view_participant"


def study_at(pk: int) -> Study:
    return get_object_or_404(Study, pk=pk)


def show(request: HttpRequest, tab: str, study: Study, template: str = "", **context: Any) -> TemplateResponse:
    frame = {"title": study.title, "study": study, "tab": tab, "here": request.get_full_path()}
    return TemplateResponse(
        request, f"studies/admin/{template or tab}.html", admin.site.each_context(request) | frame | context
    )


def done(request: HttpRequest, study: Study, message: str, page: str = "launch") -> HttpResponse:
    messages.success(request, message)
    return redirect(f"admin:studies_study_{page}", study.pk)
