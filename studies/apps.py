"""Listen to the other apps, which do not know that studies exist."""

from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_migrate

RESEARCHERS = "Researchers"


class StudiesConfig(AppConfig):
    name = "studies"
    verbose_name = "User studies"

    def ready(self) -> None:
        from collection.signals import changing, page_shown
        from studies.design.opening import refuse_changes
        from studies.recording.visit import note_shown

        changing.connect(refuse_changes)
        page_shown.connect(note_shown)
        post_migrate.connect(create_researchers, sender=self)


def create_researchers(app_config: AppConfig, **_: Any) -> None:
    """Offer a group that may do all but see recruitment ids. Once it exists, it is the site's to change."""
    from django.contrib.auth.management import create_permissions
    from django.contrib.auth.models import Group, Permission
    from django.db import connection

    if Permission._meta.db_table not in connection.introspection.table_names():
        return
    group, is_new = Group.objects.get_or_create(name=RESEARCHERS)
    if is_new:
        # Django's own receiver, which makes them, comes after this one.
        create_permissions(app_config, verbosity=0)
        models = ["study", "condition", "task", "question", "participant"]
        group.permissions.set(
            Permission.objects.filter(content_type__app_label="studies", content_type__model__in=models)
        )
