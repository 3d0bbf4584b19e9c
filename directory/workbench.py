"""The admin's page on which the directory's categories are moved and pinned."""

from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import path, reverse

from collection.admin.pages import asked, looks, show
from collection.admin.rules import rule_rows
from collection.admin.site import Section
from collection.admin.start import Step
from collection.edition import Edition, current_edition
from collection.models import Rule
from collection.query import Query
from directory.building.placements import PLACING, group_titles
from directory.page import Pages
from directory.published import LANE, directory_of, site_options
from directory.tree import NONE, ROOT
from facets.meaning.model import PART, Meanings
from facets.options import Method

MOST_RULES_SHOWN = 100


def arranging_step(edition: Edition) -> Step:
    advice = "Move a category that is out of place, or pin one to the top."
    return Step.by_rules("Arrange the directory", advice, edition.rules.of(*PLACING))


def groups(edition: Edition) -> set[str]:
    return group_titles(edition.part(PART, Meanings))


@looks("collection.view_rule")
def categories(request: HttpRequest) -> HttpResponse:
    """Always shows the default method's tree: the paper's takes no notice of rules."""
    edition = current_edition(LANE)
    options = site_options(edition.rules)
    directory = directory_of(edition, replace(options, method=Method.DEFAULT))
    pages = Pages(directory, edition.index, reverse("admin:categories"), "")
    node = _node(request, pages)
    context: dict[str, Any] = {
        "is_paper": options.method is Method.PAPER,
        "groups": sorted(groups(edition)),
        "rules": rule_rows(Rule.objects.filter(action__in=PLACING).order_by("-pk")[:MOST_RULES_SHOWN]),
    }
    if text := Query(text=asked(request, "q")).checked().text:
        context["rows"] = [(link, " › ".join(crumb.label for crumb in crumbs)) for link, crumbs in pages.find(text)[0]]
    else:
        context |= {"crumbs": pages.crumbs(node), "current": pages.link(node)}
        context["rows"] = [(card.link, card.hint) for card in pages.cards(node)]
        context["public"] = replace(pages, home=reverse("directory")).address(node)
    return show(request, "categories", "Directory", live=True, text=text, **context)


def _node(request: HttpRequest, pages: Pages) -> int:
    """A move may dissolve the group that was on screen, so fall back on the tag above it, and then on the top."""
    if (address := asked(request, "group")) and (group := pages.directory.find_group(address)) is not None:
        return group
    tag = pages.index.find_tag(asked(request, "tag"))
    node: int = NONE if tag is None else pages.directory.tree.node_of.item(tag)
    return ROOT if node == NONE else node


SECTIONS = [Section(41, "Directory", "categories", "collection.view_rule", arranging_step)]
CHOICES = {"new parent": groups}

urlpatterns = [path("categories/", categories, name="categories")]
