"""The list of studies, and the form in which one is designed."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db import models
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, reverse
from django.utils.html import format_html

from collection.edition import NotReadyError, current_edition
from collection.pictures import thumbnail_address
from studies.admin.forms import TaskForm, Text
from studies.design.editing import begin_change
from studies.design.targets import photo_to_find, photos_to_collect
from studies.models import Condition, Participant, Question, Study, Task

FIXED = ("slug", "design", "seed", "shuffle_tasks", "attempts", "pass_mark", "ask_ease", "ask_sus", "ask_preference")
SMALL_TEXT: dict[Any, Any] = {models.TextField: {"form_class": Text, "widget": forms.Textarea({"rows": 2, "cols": 24})}}


class Part(admin.TabularInline):  # type: ignore[type-arg]
    """Whoever may see or change a study may see or change its parts, until its design is fixed."""

    formfield_overrides = SMALL_TEXT
    extra = 0

    def has_view_permission(self, request: HttpRequest, obj: Study | None = None) -> bool:
        return True

    def has_change_permission(self, request: HttpRequest, obj: Study | None = None) -> bool:
        return obj is None or (request.user.has_perm("studies.change_study") and not obj.is_fixed)

    has_add_permission = has_delete_permission = has_change_permission


class Conditions(Part):
    model = Condition

    def get_extra(self, request: HttpRequest, obj: Study | None = None, **_: Any) -> int:
        return 0 if obj else 2


class Tasks(Part):
    model, form = Task, TaskForm
    fields = ("target", "kind", "task_set", "instructions", "photo", "query", "time_limit", "practice", "may_give_up")
    readonly_fields = ("target",)

    def target(self, task: Task) -> str:
        with suppress(NotReadyError):
            index = current_edition().index
            if photo := photo_to_find(task, index):
                page = reverse("photo", args=[photo.ref])
                return format_html('<a href="{}"><img src="{}" alt="The photo"></a>', page, thumbnail_address(photo))
            if task.query:
                count = photos_to_collect(task, index).count
                return format_html('<a href="{}?{}">{} to collect</a>', reverse("browse"), task.query, count)
        return "Missing" if task.photo else ""


class Questions(Part):
    model = Question


class StudyAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    change_form_template = "studies/admin/design.html"
    change_list_template = "studies/admin/list.html"
    inlines = [Conditions, Tasks, Questions]
    list_display = ["study", "status", "design", "participants", "created"]
    list_display_links = None
    actions = None
    formfield_overrides = {models.TextField: {"form_class": Text, "widget": forms.Textarea({"rows": 4, "cols": 80})}}
    fieldsets = [
        (None, {"fields": ["title", "slug", "design", "places", "consent_text"]}),
        ("Built-in questions", {"fields": [("ask_ease", "ask_sus", "ask_preference")]}),
        ("Tasks and orders", {"fields": ["attempts", "pass_mark", "shuffle_tasks", "seed"], "classes": ["collapse"]}),
        ("Completion", {"fields": ["closing_text", "completion_code", "completion_url"], "classes": ["collapse"]}),
    ]

    def get_urls(self) -> list[URLPattern]:
        from studies.admin.urls import urlpatterns

        guard = self.admin_site.admin_view
        pages = [
            URLPattern(page.pattern, guard(page.callback), name=f"studies_study_{page.name}") for page in urlpatterns
        ]
        return [*pages, *super().get_urls()]

    @admin.display(ordering="title")
    def study(self, study: Study) -> str:
        page = "monitor" if study.is_open else "launch" if study.status == Study.Status.DRAFT else "results"
        address = reverse(f"admin:studies_study_{page}", args=[study.pk])
        return format_html('<a href="{}"><b>{}</b></a> {}', address, study.title, study.slug)

    def participants(self, study: Study) -> int:
        return study.participants.filter(mode=Participant.Mode.REAL, excluded=False).count()

    def get_readonly_fields(self, request: HttpRequest, obj: Study | None = None) -> tuple[str, ...]:
        return FIXED if obj and obj.is_fixed else ()

    def get_prepopulated_fields(self, request: HttpRequest, obj: Study | None = None) -> dict[str, Sequence[str]]:
        return {} if obj else {"slug": ["title"]}

    def save_model(self, request: HttpRequest, obj: Study, form: Any, change: bool) -> None:
        # Only what was edited: participants may have arrived since the row was read.
        obj.save(update_fields=form.changed_data if change else None)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        is_edited = any(each.has_changed() for each in formsets if not form.instance.is_fixed)
        if change and (is_edited or set(form.changed_data) & set(FIXED)) and (gone := begin_change(form.instance)):
            messages.info(request, f"Previews and pilots of the earlier design were discarded: {gone}.")
        super().save_related(request, form, formsets, change)

    def response_post_save_add(self, request: HttpRequest, obj: Study) -> HttpResponse:  # type: ignore[override]
        return redirect("admin:studies_study_launch", obj.pk)

    response_post_save_change = response_post_save_add  # type: ignore[assignment]

    def has_delete_permission(self, request: HttpRequest, obj: Study | None = None) -> bool:
        return super().has_delete_permission(request, obj) and not (obj and obj.is_open)

    def get_deleted_objects(
        self, objs: Any, request: HttpRequest
    ) -> tuple[list[Any], dict[str, int], set[str], list[str]]:
        """Count the participants instead of listing their every event."""
        people = Participant.objects.filter(study__in=objs, mode=Participant.Mode.REAL).count()
        lacking = {"participant"} if people and not request.user.has_perm("studies.delete_participant") else set()
        return list(map(str, objs)), {"participants, with all their data": people}, lacking, []
