"""Django's admin app, with our site and the ready group of curators."""

from typing import Any

from django.apps import apps
from django.contrib.admin.apps import AdminConfig
from django.db.models.signals import post_migrate

CURATORS = "Curators"
RIGHTS = {
    "collection": (
        *("view_photo", "add_photo", "view_tag", "view_user", "view_source", "delete_source"),
        *("view_rule", "add_rule", "delete_rule", "view_job"),
    ),
    "facets": ("view_facetlab", "change_facetlab"),
    "directory": ("view_directorylab", "change_directorylab"),
}


class WorkbenchConfig(AdminConfig):
    default_site = "collection.admin.site.Workbench"

    def ready(self) -> None:
        super().ready()
        # This app is installed after ours, so their permissions exist by the time that its turn comes.
        post_migrate.connect(create_curators, sender=self)


def create_curators(**_: Any) -> None:
    """Only once: what an administrator then gives the group or takes from it stays that way."""
    group, created = apps.get_model("auth.Group").objects.get_or_create(name=CURATORS)
    if created:
        permissions = apps.get_model("auth.Permission").objects
        for app, names in RIGHTS.items():
            group.permissions.add(*permissions.filter(content_type__app_label=app, codename__in=names))
