"""Finding photos, editing one, and tagging or hiding many."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse

from collection.admin.pages import (
    acts,
    announce,
    asked,
    back,
    chooser,
    current_outlook,
    looks,
    paged,
    posted_numbers,
    show,
)
from collection.admin.rules import rule_rows, undo_rules
from collection.admin.tiles import tile_of
from collection.curation import add_rules
from collection.curation.finding import PHOTO_FILTERS, find_photos
from collection.curation.outlook import Outlook
from collection.errors import Refused
from collection.grid import PAGE_SIZE
from collection.index.facts import EDITABLE_FIELDS
from collection.index.photos import PhotoDetails
from collection.index.subset import Subset
from collection.models import Rule
from collection.pictures.views import serve_picture
from collection.query import SORTS, Query
from collection.records import is_address
from collection.rulebook import Action, Entry
from collection.sources.tables.tag_cells import split_tags

MOST_RULES_AT_ONCE = 10_000
OPERATIONS = {"add": "Add tags", "remove": "Remove tags", "owner": "Set owner", "license": "Set licence"}


class PhotoForm(forms.Form):
    """Only what the curator changed becomes a rule, so the rest still follows the next import."""

    title = forms.CharField(required=False, show_hidden_initial=True)
    owner = forms.CharField(required=False, show_hidden_initial=True)
    taken = forms.CharField(required=False, show_hidden_initial=True, help_text="Such as 2010-08-14 18:23.")
    license = forms.CharField(label="Licence", required=False, show_hidden_initial=True)
    add = forms.CharField(label="Add tags", required=False, help_text="With commas between them.")


def typed_tags(text: str) -> list[str]:
    return [tag for tag in split_tags(text, ",") if tag.strip()]


@looks("collection.view_photo")
def photos(request: HttpRequest) -> HttpResponse:
    outlook = current_outlook()
    query, found = _search(request, outlook)
    pages = paged(request, range(found.count), PAGE_SIZE)
    numbers = found.page(query.sort, (pages["page"].number - 1) * PAGE_SIZE, PAGE_SIZE).tolist()
    tiles = [tile_of(outlook, number) for number in numbers]
    cards = [(tile, ", ".join(map(outlook.name, outlook.tags_of(tile.photo)))) for tile in tiles]
    sources = {source.name: source.name for source in outlook.index.facts.sources}
    menus = [
        chooser(request, "show", "Show", {"": "All", **PHOTO_FILTERS}),
        *([chooser(request, "source", "Source", {"": "All sources", **sources})] if len(sources) > 1 else []),
        chooser(request, "sort", "Order", SORTS),
    ]
    context: dict[str, Any] = {"cards": cards, "query": query, "menus": menus, "operations": OPERATIONS.items()}
    return show(request, "photos", "Photos", live=True, **context, **pages)


@acts("collection.add_rule")
def change_photos(request: HttpRequest) -> HttpResponse:
    """Act on the ticked photos, or on all that the address's search finds."""
    outlook = current_outlook()
    operation, text = request.POST.get("do") or request.POST.get("operation", ""), request.POST.get("text", "")
    if request.POST.get("everything"):
        numbers = _search(request, outlook)[1].photos().tolist()
    else:
        found = map(outlook.index.find_photo, posted_numbers(request, "photo"))
        numbers = [number for number in found if number is not None]
    if not numbers:
        raise Refused("Tick the photos first.")
    rules = [] if operation == "show" else _rules_for(operation, text)
    if len(numbers) * max(len(rules), 1) > MOST_RULES_AT_ONCE:
        raise Refused(
            f"One step can make {MOST_RULES_AT_ONCE:,} changes to photos. For more, narrow the search, "
            "or make one rule: merge, imply or hide a tag, or hide a user."
        )
    chosen = list(map(outlook.index.photo, numbers))
    if operation == "show":
        return _show_again(request, outlook, chosen)
    announce(request, add_rules((entry for photo in chosen for entry in _on(outlook, photo, rules)), request.user))
    return back(request)


@looks("collection.view_photo")
def photo(request: HttpRequest, ref: int) -> HttpResponse:
    return _photo_page(request, ref)


@acts("collection.add_rule")
def edit_photo(request: HttpRequest, ref: int) -> HttpResponse:
    outlook, form = current_outlook(), PhotoForm(request.POST)
    details = outlook.index.photo(_number(outlook, ref))
    if form.is_valid():
        texts = form.cleaned_data
        rules = [
            *(Entry(Action.EDIT_PHOTO, name, texts[name]) for name in EDITABLE_FIELDS if name in form.changed_data),
            *(Entry(Action.REMOVE_TAG, tag) for tag in request.POST.getlist("remove")),
            *(Entry(Action.ADD_TAG, tag) for tag in typed_tags(texts["add"])),
        ]
        try:
            announce(request, add_rules(_on(outlook, details, rules), request.user))
            return back(request)
        except Refused as refusal:
            form.add_error(None, f"Nothing was changed. {refusal}")
    return _photo_page(request, ref, form)


@looks("collection.view_photo")
def thumbnail(request: HttpRequest, ref: int) -> HttpResponse:
    outlook = current_outlook()
    return serve_picture(request, outlook.index.photo(_number(outlook, ref)))


def _photo_page(request: HttpRequest, ref: int, form: PhotoForm | None = None) -> HttpResponse:
    outlook = current_outlook()
    tile = tile_of(outlook, _number(outlook, ref))
    details = tile.photo
    shown = details._replace(taken=details.taken.replace("T", " "))
    context: dict[str, Any] = {
        "tile": tile,
        "form": form or PhotoForm(initial=shown._asdict()),
        "tags": [(outlook.name(key), outlook.hidden_by(key)) for key in outlook.tags_of(details)],
        "removing": request.POST.getlist("remove"),
        "owner_is_hidden": outlook.index.owners.item(details.number) in outlook.public.mask.users,
        "original": details.page if is_address(details.page) else "",
        "rules": rule_rows(Rule.objects.filter(source=details.source.name, photo=details.id).order_by("-pk")),
        "return_to": reverse("admin:photo", args=[ref]),
    }
    return show(request, "photo", details.title or "Untitled photo", 400 if form else 200, **context)


def _number(outlook: Outlook, ref: int) -> int:
    if (number := outlook.index.find_photo(ref)) is None:
        raise Http404
    return number


def _search(request: HttpRequest, outlook: Outlook) -> tuple[Query, Subset]:
    query = Query.parse(request.GET.urlencode())
    return query, find_photos(outlook, query, asked(request, "source"), asked(request, "show"))


def _rules_for(operation: str, text: str) -> list[Entry]:
    if operation == "hide":
        return [Entry(Action.HIDE_PHOTO)]
    if operation not in OPERATIONS or not typed_tags(text):
        raise Refused("Choose what to do, and type the tags, the owner or the licence.")
    if operation in EDITABLE_FIELDS:
        return [Entry(Action.EDIT_PHOTO, operation, text)]
    return [Entry(Action.ADD_TAG if operation == "add" else Action.REMOVE_TAG, tag) for tag in typed_tags(text)]


def _on(outlook: Outlook, photo: PhotoDetails, rules: Iterable[Entry]) -> Iterable[Entry]:
    """Make the rules this photo's. Taking off a tag that it does not have needs none."""
    for rule in rules:
        if rule.action != Action.REMOVE_TAG or outlook.rules.resolved(rule.tag) in outlook.tags_of(photo):
            yield rule._replace(source=photo.source.name, photo=photo.id)


def _show_again(request: HttpRequest, outlook: Outlook, chosen: list[PhotoDetails]) -> HttpResponse:
    wanted = {(photo.source.name, photo.id) for photo in chosen}
    hiding = Rule.objects.filter(action=Action.HIDE_PHOTO).values_list("pk", "source", "photo")
    rows = [row for row, source, photo_id in hiding if (source, photo_id) in wanted]
    if not rows and any(outlook.public.mask.photos[photo.number] for photo in chosen):
        raise Refused("These photos are hidden because their owner is. Show the owner again, under Users.")
    return undo_rules(request, Rule.objects.filter(pk__in=rows))
