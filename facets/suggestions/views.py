"""The queue's page, where suggestions are accepted, dismissed and brought back."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import orjson
from django.contrib import messages
from django.http import HttpRequest, HttpResponse

from collection.admin.pages import acts, announce, asked, back, chooser, current_outlook, looks, paged, show
from collection.admin.start import Step
from collection.admin.tiles import Tile, samples
from collection.curation import add_rules
from collection.curation.entries import identity, tidied
from collection.curation.wording import phrase
from collection.edition import Edition, current_edition
from collection.errors import Refused
from collection.index.selection import matching_tags
from collection.models import Dismissal
from collection.query import Query
from collection.rulebook import Action, Entry
from collection.text import counted
from facets.meaning.model import PART, Meanings, Noise, Reason
from facets.panel import meanings_notice
from facets.suggestions.evidence import HIDE_REASONS, MERGE_REASONS, Evidence, evidence_for
from facets.suggestions.queue import HIDE, Queue, suggest

ROWS, SAMPLES = 25, 3
MOST_AT_ONCE = 5_000
KINDS = {
    "": "Merges and hides",
    "merge": "To merge",
    **{reason.name.lower(): f"To merge: {label.lower()}" for reason, (label, _) in MERGE_REASONS.items()},
    "hide": "To hide",
    **{noise.name.lower(): f"To hide: {label.lower()}" for noise, (label, _) in HIDE_REASONS.items()},
}
SHOWN = {"": "All open", "confident": "Confident", "doubtful": "Doubtful", "dismissed": "Dismissed"}


class Side(NamedTuple):
    name: str
    photos: int
    users: int
    samples: list[Tile]


class Row(NamedTuple):
    value: str  # names the rule by text, since tags may be numbered anew before the form is sent
    phrase: str
    confident: bool
    evidence: Evidence
    sides: list[Side]


def review_step(edition: Edition) -> Step:
    queue = _queue(edition)
    sure, title = int(queue.confident.sum()), "Review suggestions"
    if not len(queue):
        return Step(title, "None is open.", True)
    merges = int(queue.merging.sum())
    detail = f"{counted(merges, 'tag')} to merge and {len(queue) - merges:,} to hide; {sure:,} of them are confident."
    # Merging brings a few more to light, so the step counts as done once most are behind the curator.
    return Step(title, detail, len(edition.rules.of(Action.MERGE, Action.HIDE)) > sure)


@looks("collection.view_rule")
def suggestions(request: HttpRequest) -> HttpResponse:
    edition = current_edition()
    queue = _searched(request, edition)
    pages = paged(request, queue, ROWS)
    context: dict[str, Any] = {
        "rows": list(_rows(edition, pages["page"].object_list)),
        "menus": [chooser(request, "kind", "Kind", KINDS), chooser(request, "show", "Show", SHOWN)],
        "dismissed": asked(request, "show") == "dismissed",
        "confident": min(np.count_nonzero(queue.confident), MOST_AT_ONCE),
        "at_once": MOST_AT_ONCE,
        "notice": meanings_notice(edition),
    }
    return show(request, "suggestions", "Suggestions", live=True, **context, **pages)


@acts("collection.add_rule")
def decide(request: HttpRequest) -> HttpResponse:
    """A row's own button names its suggestion; the others act on the ticked rows, or on all that the search finds."""
    edition, posted = current_edition(), request.POST
    decision = next((name for name in ("accept", "dismiss", "restore", "confident") if name in posted), "")
    if decision == "confident" or (posted.get("everything") and not posted.get(decision)):
        queue = _searched(request, edition)
        entries = (queue[queue.confident] if decision == "confident" else queue)[:MOST_AT_ONCE].entries(edition.index)
    else:
        entries = list(map(_parsed, [posted[decision]] if posted.get(decision) else posted.getlist("suggestion")))
    if not (entries and decision):
        raise Refused("Tick the suggestions first.")
    if decision == "dismiss":
        _dismiss(entries, str(request.user))
        messages.success(
            request, f"Dismissed {counted(len(entries), 'suggestion')}. Show “Dismissed” to bring any back."
        )
    elif decision == "restore":
        _restore(entries, edition)
        messages.success(request, f"Brought back {counted(len(entries), 'suggestion')}.")
    else:
        title = f"Accept {len(entries):,} suggestions" if len(entries) > 3 else ""
        announce(request, add_rules(entries, request.user, title))
    return back(request)


def _dismissals() -> dict[int, Entry]:
    return {row[0]: Entry(*row[1:]) for row in Dismissal.objects.values_list("pk", "action", "tag", "target")}


def _dismiss(entries: list[Entry], author: str) -> None:
    new = set(map(identity, entries)) - set(_dismissals().values())
    Dismissal.objects.bulk_create(
        Dismissal(action=each.action, tag=each.tag, target=each.target, author=author) for each in new
    )


def _restore(entries: list[Entry], edition: Edition) -> None:
    def pair(entry: Entry) -> frozenset[str]:
        return frozenset(map(edition.rules.resolved, (entry.tag, entry.target)))

    wanted = set(map(pair, entries))
    Dismissal.objects.filter(pk__in=[row for row, entry in _dismissals().items() if pair(entry) in wanted]).delete()


def _queue(edition: Edition, dismissed: bool = False) -> Queue:
    queue = edition.remembered(Queue, lambda: suggest(edition.index, edition.part(PART, Meanings), edition.rules))
    return queue[queue.among(_dismissals().values(), edition.index) == dismissed]


def _searched(request: HttpRequest, edition: Edition) -> Queue:
    kind, shown = asked(request, "kind"), asked(request, "show")
    queue = _queue(edition, shown == "dismissed")
    if shown in ("confident", "doubtful"):
        queue = queue[queue.confident == (shown == "confident")]
    if reasons := [reason for reason in Reason if kind in ("merge", reason.name.lower())]:
        queue = queue[queue.merging & np.isin(queue.reasons, reasons)]
    if noises := [noise for noise in Noise if kind in ("hide", noise.name.lower())]:
        queue = queue[~queue.merging & np.isin(queue.reasons, noises)]
    if text := Query(text=asked(request, "q")).checked().text:
        tags = matching_tags(edition.index, text)
        queue = queue[np.isin(queue.tags, tags) | np.isin(queue.heads, tags)]
    return queue


def _rows(edition: Edition, queue: Queue) -> Iterator[Row]:
    index, meanings, outlook = edition.index, edition.part(PART, Meanings), current_outlook()

    def side(tag: int) -> Side:
        # The outlook may be of a newer edition, with other numbers.
        photos = outlook.photos_with(outlook.rules.resolved(index.tag_keys[tag]))
        tiles = samples(outlook, photos, SAMPLES)
        return Side(index.tag_names[tag], index.tag_counts.item(tag), index.tag_users.item(tag), tiles)

    for place, entry in enumerate(queue.entries(index)):
        tag, head = queue.tags.item(place), queue.heads.item(place)
        evidence = evidence_for(index, meanings, tag, head, queue.reasons.item(place))
        sides = [side(each) for each in (tag, head) if each != HIDE]
        yield Row(orjson.dumps(entry[1:3]).decode(), phrase(entry), queue.confident.item(place), evidence, sides)


def _parsed(value: str) -> Entry:
    try:
        tag, target = map(str, orjson.loads(value))
    except (ValueError, TypeError):
        raise Refused("That is not a suggestion. Load the page again.") from None
    return tidied(Entry(Action.MERGE if target else Action.HIDE, tag, target))
