"""Making a rule: a form that shows what the rule would affect, and the one address that every such form posts to."""

from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict

from collection.admin.pages import acts, address, announce, back, current_outlook, looks, show
from collection.admin.rules import SAMPLES
from collection.admin.tiles import samples
from collection.curation import add_rules
from collection.curation.effects import effect_of
from collection.curation.entries import tidied
from collection.curation.wording import WORDING, summary
from collection.curation.writing import checked_additions
from collection.discovery import modules_named
from collection.edition import current_edition
from collection.errors import Refused
from collection.models import Rule
from collection.rulebook import Action, Entry
from collection.text import tag_key

OFFERED = {action: wording.label for action, wording in WORDING.items() if not wording.on_photo}
TAG_TARGETS = (Action.MERGE, Action.IMPLY, Action.MOVE_CATEGORY)


@looks("collection.view_rule")
def propose(request: HttpRequest) -> HttpResponse:
    fields = request.GET.copy()
    action = fields["action"] = action if (action := fields.get("action")) in OFFERED else Action.MERGE
    wording, tags = WORDING[action], _tags(fields)
    if action == Action.MERGE and len(tags) > 1 and "target" not in fields:
        outlook = current_outlook()
        fields["target"] = max(tags, key=lambda tag: outlook.count(outlook.rules.resolved(tag)))
    context: dict[str, Any] = {
        "action": action,
        "actions": OFFERED.items(),
        "wording": wording,
        "tags": tags,
        "target": fields.get("target", ""),
        "target_is_tag": action in TAG_TARGETS,
        "tag_choices": _choices(wording.tag),
        "target_choices": _choices(wording.target),
        "origin": fields.get("next") if fields.get("next", "").startswith(address("index")) else address("rules"),
    }
    if tags and (fields.get("target", "").strip() or not wording.target or wording.target_optional):
        context |= _preview(fields)
    return show(request, "propose", wording.label, **context)


@acts("collection.view_rule")
def review(request: HttpRequest) -> HttpResponse:
    """Take a list's ticked rows to the preview. Its form posts, as its other buttons act at once."""
    posted = request.POST
    tags = _required_tags(posted)
    return HttpResponseRedirect(address("propose", action=posted.get("action"), tag=tags, next=posted.get("next")))


@acts("collection.add_rule")
def make(request: HttpRequest) -> HttpResponse:
    announce(request, add_rules(_entries(request.POST), request.user))
    return back(request)


def _tags(fields: QueryDict) -> list[str]:
    return list(dict.fromkeys(tag for tag in fields.getlist("tag") if tag.strip()))


def _required_tags(fields: QueryDict) -> list[str]:
    if not (tags := _tags(fields)):
        raise Refused("Tick or type something first.")
    return tags


def _entries(fields: QueryDict) -> list[Entry]:
    """Return the same rule for each of the form's tags, but for the one that the others are merged into."""
    action, target, tags = fields.get("action", ""), fields.get("target", ""), _required_tags(fields)
    if action in WORDING and not WORDING[action].target:
        target = ""  # the form has it for another of its buttons
    if action in TAG_TARGETS:
        tags = [tag for tag in tags if tag_key(tag) != tag_key(target)] or tags
    return [tidied(Entry(action, tag, target)) for tag in tags]


def _preview(fields: QueryDict) -> dict[str, Any]:
    try:
        entries = _entries(fields)
        new = checked_additions(list(Rule.entries().values()), entries)
    except Refused as refusal:
        return {"refusal": str(refusal)}
    if not new:
        return {"refusal": "That is already so."}
    outlook = current_outlook()
    effect = effect_of(outlook, new)
    tiles = samples(outlook, effect.photos, SAMPLES) if effect.photos else []
    return {"summary": summary(new), "effect": effect, "tiles": tiles}


def _choices(field: str) -> list[str]:
    """Ask the other apps, which know the kinds, facets and groups, what a field of this name may hold."""
    offers = (getattr(module, "CHOICES", {}).get(field) for module in modules_named("workbench"))
    return sorted({choice for offer in offers if offer for choice in offer(current_edition())})
