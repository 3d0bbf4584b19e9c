"""The people who own and tag the photos; not the site's accounts."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse

from collection.admin.pages import acts, asked, chooser, current_outlook, looks, paged, show
from collection.admin.rules import undo_rules
from collection.admin.tags import SAMPLES_IN_A_ROW
from collection.admin.tiles import Tile, samples
from collection.curation.finding import USER_FILTERS, USER_SORTS, find_users, user_activity
from collection.index.bitmaps import packed
from collection.index.subset import Subset
from collection.models import Rule
from collection.rulebook import Action


class UserRow(NamedTuple):
    name: str
    photos: int
    taggings: int
    hidden: bool
    samples: list[Tile]


@looks("collection.view_user")
def users(request: HttpRequest) -> HttpResponse:
    outlook = current_outlook()
    index = outlook.index
    pages = paged(request, find_users(outlook, asked(request, "q"), asked(request, "show"), asked(request, "sort")))
    taggings, rows = user_activity(index.facts)["taggings"], []
    for user in pages["page"].object_list.tolist():
        photos, hidden = Subset(index, packed(index.owners == user)), user in outlook.public.mask.users
        tiles = samples(outlook, photos, SAMPLES_IN_A_ROW)
        rows.append(UserRow(index.owner_names[user], photos.count, taggings.item(user), hidden, tiles))
    menus = [
        chooser(request, "show", "Show", {"": "All", **USER_FILTERS}),
        chooser(request, "sort", "Order", USER_SORTS),
    ]
    return show(request, "users", "Users", live=True, rows=rows, menus=menus, **pages)


@acts("collection.delete_rule")
def show_users(request: HttpRequest) -> HttpResponse:
    names = [name for name in request.POST.getlist("tag") if "\0" not in name]
    return undo_rules(request, Rule.objects.filter(action=Action.HIDE_USER, tag__in=names))
