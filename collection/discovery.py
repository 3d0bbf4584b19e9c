"""How this app finds what the apps above it offer, without importing them by name."""

from functools import cache
from importlib import import_module
from types import ModuleType

from django.apps import apps
from django.utils.module_loading import module_has_submodule


@cache
def modules_named(name: str) -> list[ModuleType]:
    """Import the module of this name from each installed app that has one."""
    return [
        import_module(f"{app.name}.{name}") for app in apps.get_app_configs() if module_has_submodule(app.module, name)
    ]
