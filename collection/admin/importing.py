"""Sources, and uploads of tables and pictures. The imports themselves are jobs."""

import re
from contextlib import suppress
from dataclasses import fields
from typing import Any

import numpy as np
from django import forms
from django.forms.utils import pretty_name
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict

from collection.admin.pages import acts, address, looks, show
from collection.admin.photos import typed_tags
from collection.edition import NotReadyError, current_edition
from collection.errors import Refused
from collection.importing import ImportOptions, remove_source
from collection.importing.uploads import Upload, preview_table, store_upload
from collection.jobs import enqueue
from collection.models import Job, Source
from collection.progress import Progress

STORED_TABLE = re.compile(r"tables/[0-9a-f]{32}\w*(\.[a-z0-9]{1,5})?")
NOT_FOR_TABLES = ("dry_run", "no_auto_tags", "include_private")
LABELS = {option.name: pretty_name(option.name) for option in fields(ImportOptions)} | {
    "prune": "Delete photos that have gone",
    "min_tags": "Fewest tags",
    "license_column": "Licence column",
}


class TableForm(forms.Form):
    """A field for each option of `import_photos` that bears on tables."""

    def __init__(self, data: QueryDict) -> None:
        super().__init__(data, label_suffix="")
        for option in fields(ImportOptions):
            explanation = re.sub(r"^Tables: (.)", lambda match: match[1].upper(), option.metadata["help"])
            common: dict[str, Any] = {"required": False, "help_text": explanation, "label": LABELS[option.name]}
            if option.name in NOT_FOR_TABLES:
                continue
            if choices := option.metadata.get("choices"):
                listed = [("", "Work it out"), *zip(choices, choices, strict=True)]
                self.fields[option.name] = forms.ChoiceField(choices=listed, **common)
            elif option.type is bool:
                self.fields[option.name] = forms.BooleanField(**common)
            elif option.type is int:
                self.fields[option.name] = forms.IntegerField(min_value=0, max_value=10_000, **common)
            else:
                self.fields[option.name] = forms.CharField(max_length=500, **common)
        self.fields["source"].widget.attrs["list"] = "sources"

    def options(self) -> dict[str, Any]:
        if not self.is_valid():
            raise Refused(" ".join(f"{self[name].label}: {errors[0]}" for name, errors in self.errors.items()))
        return {name: value for name, value in self.cleaned_data.items() if value}


def as_on_the_form(message: str) -> str:
    """An import's messages name the command's options, which have other names here."""
    labels = {f"--{name.replace('_', '-')}": f"“{label}”" for name, label in LABELS.items()}
    return re.sub(r"--[a-z-]+", lambda option: labels.get(option[0], option[0]), message)


@looks("collection.view_source")
def sources(request: HttpRequest) -> HttpResponse:
    counts: dict[str, int] = {}
    with suppress(NotReadyError):
        facts = current_edition().index.facts
        photos = np.bincount(facts.photo_sources, minlength=len(facts.sources)).tolist()
        counts = {source.name: count for source, count in zip(facts.sources, photos, strict=True)}
    rows = [(source, counts.get(source.name)) for source in Source.objects.order_by("name")]
    return show(request, "sources", "Import", live=True, rows=rows)


@acts("collection.add_photo")
def upload_table(request: HttpRequest) -> HttpResponse:
    if not (files := request.FILES.getlist("file")):
        raise Refused("Choose a file first.")
    stored, name = store_upload(files[0], "tables")
    return HttpResponseRedirect(address("table", stored=stored, name=name))


@looks("collection.add_photo")
def table(request: HttpRequest) -> HttpResponse:
    upload, form = _upload(request.GET), TableForm(request.GET)
    context: dict[str, Any] = {"stored": upload[0], "name": upload[1], "form": form}
    context["sources"] = Source.objects.order_by("name").values_list("name", flat=True)
    try:
        context["options"] = form.options()
        context["preview"] = preview = preview_table(upload, context["options"])
        context["how"] = list(map(as_on_the_form, preview.how))
    except Refused as refusal:
        context["refusal"] = as_on_the_form(str(refusal))
    return show(request, "table", f"Import {upload[1]}", **context)


@acts("collection.add_photo")
def import_table(request: HttpRequest) -> HttpResponse:
    upload, options = _upload(request.POST), TableForm(request.POST).options()
    title = f"Import {upload[1]}"
    if request.POST.get("dry_run"):
        title, options["dry_run"] = f"Check {upload[1]}", True
    return _watch(enqueue("collection.importing.uploads.import_table", title, upload=upload, options=options))


@acts("collection.add_photo")
def upload_pictures(request: HttpRequest) -> HttpResponse:
    if not (files := request.FILES.getlist("files")):
        raise Refused("Choose the pictures first.")
    tags = typed_tags(request.POST.get("tags", "").replace("\0", ""))
    uploads = [store_upload(file, "pictures") for file in files]
    title = f"Import {uploads[0][1]}" if len(uploads) == 1 else f"Import {len(uploads):,} pictures"
    return _watch(enqueue("collection.importing.uploads.import_pictures", title, uploads=uploads, tags=tags))


@acts("collection.delete_source")
def remove(request: HttpRequest, number: int) -> HttpResponse:
    if (source := Source.objects.filter(pk=number).first()) is None:
        raise Refused("That source has gone already.")
    return _watch(enqueue(f"{__name__}.removal", f"Remove the source {source.name}", name=source.name))


def removal(progress: Progress, name: str) -> list[str]:
    """A job, which may run again after an interruption."""
    removed = remove_source(name, progress) if Source.objects.filter(name=name).exists() else 0
    return [f"{name}: {removed:,} removed."]


def _upload(given: QueryDict) -> Upload:
    stored, name = given.get("stored", ""), given.get("name", "")
    if not (STORED_TABLE.fullmatch(stored) and name and "\0" not in name):
        raise Refused("That is not an uploaded table. Upload it again, under Import.")
    return [stored, name]


def _watch(job: Job) -> HttpResponse:
    return HttpResponseRedirect(address("job", job.pk))
