"""Finding tags, and all that can be done to one."""

from typing import Any, NamedTuple

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse

from collection.admin.pages import acts, asked, chooser, current_outlook, looks, paged, show
from collection.admin.rules import rule_rows, undo_rules
from collection.admin.tiles import Tile, samples
from collection.curation.finding import TAG_FILTERS, TAG_SORTS, find_tags
from collection.curation.outlook import Outlook
from collection.curation.wording import WORDING
from collection.errors import Refused
from collection.models import Rule
from collection.query import Query
from collection.rulebook import ALIASING, Action, Entry

SAMPLES_IN_A_ROW, SAMPLES_ON_A_PAGE = 3, 12
MOST_OFFERED = 12
MOST_RULES_SHOWN = 30
ABOUT_TAGS = [action for action, wording in WORDING.items() if wording.tag == "tag" and not wording.on_photo]
OFFERS = {
    Action.MERGE: "Merge",
    Action.RENAME: "Rename",
    Action.IMPLY: "Imply another",
    Action.KIND: "Set kind",
    Action.PIN_VALUE: "Pin in a facet",
    Action.BAN_VALUE: "Ban from facets",
    Action.MOVE_CATEGORY: "Move in the directory",
}
# Those whose target can be a tag.
POINTING = (*ALIASING, Action.IMPLY, Action.MOVE_CATEGORY)


class TagRow(NamedTuple):
    name: str
    photos: int
    users: int
    formerly: list[str]
    hidden_by: Entry | None
    samples: list[Tile]


@looks("collection.view_tag")
def tags(request: HttpRequest) -> HttpResponse:
    outlook, text = current_outlook(), Query(text=asked(request, "q")).checked().text
    pages = paged(request, find_tags(outlook, text, asked(request, "show"), asked(request, "sort")))
    menus = [chooser(request, "show", "Show", {"": "All", **TAG_FILTERS}), chooser(request, "sort", "Order", TAG_SORTS)]
    rows = [_row(outlook, key, SAMPLES_IN_A_ROW) for key in pages["page"].object_list]
    pattern = text if "*" in text or "?" in text else ""
    return show(request, "tags", "Tags", live=True, rows=rows, menus=menus, pattern=pattern, **pages)


@looks("collection.view_tag")
def tag(request: HttpRequest) -> HttpResponse:
    outlook = current_outlook()
    resolved = outlook.rules.resolved
    key = resolved(asked(request, "tag"))
    if not key:
        raise Http404
    every = Rule.objects.filter(action__in=ABOUT_TAGS).order_by("-pk").values_list("pk", "action", "tag", "target")
    rows = [
        row
        for row, action, text, target in every
        if resolved(text) == key or (action in POINTING and resolved(target) == key)
    ]
    row = _row(outlook, key, SAMPLES_ON_A_PAGE)
    context: dict[str, Any] = {
        "row": row,
        "rules": rule_rows(Rule.objects.filter(pk__in=rows[:MOST_RULES_SHOWN]).order_by("-pk")),
        "offers": OFFERS.items(),
    }
    return show(request, "tag", row.name, live=True, **context)


@acts("collection.delete_rule")
def show_tags(request: HttpRequest) -> HttpResponse:
    outlook = current_outlook()
    keys = set(map(outlook.rules.resolved, request.POST.getlist("tag")))
    hiding = Rule.objects.filter(action=Action.HIDE).values_list("pk", "tag")
    rows = [row for row, text in hiding if outlook.rules.resolved(text) in keys]
    if not rows and (pattern := next(filter(None, map(outlook.hidden_by, keys)), None)):
        raise Refused(f"The pattern “{pattern.tag}” hides that. Undo it, under Rules.")
    return undo_rules(request, Rule.objects.filter(pk__in=rows))


@looks("collection.view_tag")
def complete(request: HttpRequest) -> HttpResponse:
    outlook = current_outlook()
    keys = find_tags(outlook, Query(text=asked(request, "q")).checked().text)[0:MOST_OFFERED]
    return JsonResponse({"tags": [{"name": outlook.name(key), "photos": outlook.count(key)} for key in keys]})


def _row(outlook: Outlook, key: str, sample_size: int) -> TagRow:
    photos, number = outlook.photos_with(key), outlook.number(key)
    users = 0 if number is None else outlook.index.tag_users.item(number)
    tiles = samples(outlook, photos, sample_size)
    return TagRow(outlook.name(key), photos.count, users, outlook.former_keys(key), outlook.hidden_by(key), tiles)
