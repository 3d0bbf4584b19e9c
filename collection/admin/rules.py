"""The list of rules and the history of changes, where everything is undone."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404

from collection import curation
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
from collection.admin.tiles import samples
from collection.curation.effects import effect_of
from collection.curation.files import import_rules, rules_table
from collection.curation.outlook import Outlook
from collection.curation.wording import WORDING, sentence
from collection.edition import current_edition
from collection.errors import Refused
from collection.models import Change, Rule
from collection.rulebook import Action
from collection.spreadsheets import csv_response
from collection.text import counted

SAMPLES = 12
ACTION_LABELS = {action: wording.label for action, wording in WORDING.items()}


class RuleRow(NamedTuple):
    rule: Rule
    sentence: str
    replaced: bool


def rule_rows(rules: Iterable[Rule]) -> list[RuleRow]:
    edition = current_edition()
    holding = edition.remembered("rules in force", lambda: set(edition.rules.of(*Action)))
    return [RuleRow(rule, sentence(rule.entry), rule.entry not in holding) for rule in rules]


def undo_rules(request: HttpRequest, rules: QuerySet[Rule]) -> HttpResponse:
    """Delete the rules, and say so beside a button that puts them back, if one change made them all."""
    if not request.user.has_perm("collection.delete_rule"):
        raise PermissionDenied
    first, changes = rules.first(), list(rules.values_list("change", flat=True).distinct()[:2])
    count = curation.delete_rules(rules, request.user)
    if first is None or not count:
        messages.info(request, "There was nothing to undo.")
    elif len(changes) == 1:
        what = sentence(first.entry) if count == 1 else counted(count, "rule")
        messages.success(request, f"Undone: {what}.", extra_tags=f"redo-{changes[0]}")
    else:
        messages.success(request, f"Undone: {counted(count, 'rule')}. History can put them back.")
    return back(request)


@looks("collection.view_rule")
def rules(request: HttpRequest) -> HttpResponse:
    found = Rule.objects.order_by("-pk")
    if text := asked(request, "q"):
        found = found.filter(Q(tag__icontains=text) | Q(target__icontains=text) | Q(photo=text) | Q(author=text))
    if action := asked(request, "action"):
        found = found.filter(action=action)
    change = None
    if asked(request, "change").isdecimal():
        change = get_object_or_404(Change, pk=int(asked(request, "change")[:18]))
        found = found.filter(change=change)
    pages, outlook = paged(request, found), current_outlook()
    rows = [(row, _reach(outlook, row.rule)) for row in rule_rows(pages["page"])]
    menus = [chooser(request, "action", "Kind of rule", {"": "All kinds", **ACTION_LABELS})]
    return show(request, "rules", "Rules", rows=rows, menus=menus, change=change, **pages)


@looks("collection.view_rule")
def rule(request: HttpRequest, number: int) -> HttpResponse:
    (row,) = rule_rows([get_object_or_404(Rule, pk=number)])
    outlook = current_outlook()
    effect = effect_of(outlook, [row.rule.entry], made=True)
    context: dict[str, Any] = {"tiles": samples(outlook, effect.photos, SAMPLES) if effect.photos else []}
    return show(request, "rule", row.sentence, row=row, effect=effect, **context)


@looks("collection.view_rule")
def history(request: HttpRequest) -> HttpResponse:
    pages = paged(request, Change.objects.with_counts().order_by("-pk"))
    return show(request, "history", "History", changes=pages["page"], rule_count=Rule.objects.count(), **pages)


@acts("collection.delete_rule")
def delete_rules(request: HttpRequest) -> HttpResponse:
    if not (rows := posted_numbers(request, "rule")):
        raise Refused("Tick the rules first.")
    return undo_rules(request, Rule.objects.filter(pk__in=rows))


@acts("collection.delete_rule")
def undo(request: HttpRequest, number: int) -> HttpResponse:
    return undo_rules(request, get_object_or_404(Change, pk=number).rules.all())


@acts("collection.delete_rule")
def undo_everything(request: HttpRequest) -> HttpResponse:
    return undo_rules(request, Rule.objects.all())


@acts("collection.add_rule")
def redo(request: HttpRequest, number: int) -> HttpResponse:
    change = Change.objects.filter(pk=number).first()
    announce(request, change and curation.redo(change, request.user))
    return back(request)


@looks("collection.view_rule")
def download(request: HttpRequest) -> HttpResponseBase:
    return csv_response("rules.csv", *rules_table())


@acts("collection.add_rule")
def upload(request: HttpRequest) -> HttpResponse:
    if not (files := request.FILES.getlist("file")):
        raise Refused("Choose a file first.")
    announce(request, *import_rules(files[0], request.user))
    return back(request)


def _reach(outlook: Outlook, rule: Rule) -> int | None:
    """Count the photos that a rule on tags or users bears on."""
    photos = None if rule.photo else effect_of(outlook, [rule.entry], made=True).photos
    return None if photos is None else photos.count
