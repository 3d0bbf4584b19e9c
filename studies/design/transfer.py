"""A study's design as JSON, to copy it, keep it beside the data, or take it to another site."""

import json
from itertools import count
from typing import IO, Any, TypeVar

from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.forms import modelform_factory

from collection.errors import Refused
from studies.models import Condition, Question, Study, Task

M = TypeVar("M", bound=models.Model)

FORMAT = "facetry-study/1"
MAX_BYTES, MAX_PARTS = 2_000_000, 500
PARTS: dict[str, type[models.Model]] = {"conditions": Condition, "tasks": Task, "questions": Question}


def design_of(study: Study) -> dict[str, Any]:
    parts = {name: [_values(part) for part in getattr(study, name).all()] for name in PARTS}
    return {"format": FORMAT, "study": _values(study), **parts}


def design_json(study: Study) -> str:
    return json.dumps(design_of(study), ensure_ascii=False, indent=2) + "\n"


def copy_study(study: Study) -> Study:
    return create_study(design_of(study))


def import_study(file: IO[bytes]) -> Study:
    if len(content := file.read(MAX_BYTES + 1)) > MAX_BYTES:
        raise Refused(f"The file is too large for a study: the limit is {MAX_BYTES:,} bytes.")
    try:
        design = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise Refused(f"The file is not JSON in Unicode: {error}.") from error
    return create_study(design)


@transaction.atomic
def create_study(design: object) -> Study:
    """Create a draft, checked as the admin's forms check it. A slug that is taken gets a number."""
    if not (isinstance(design, dict) and design.get("format") == FORMAT and isinstance(design.get("study"), dict)):
        raise Refused(f"This is not a study that Facetry exported: it lacks the format “{FORMAT}” or the study.")
    study = _create(Study(), design["study"] | {"slug": _free_slug(design["study"].get("slug"))}, "The study")
    for name, model in PARTS.items():
        parts = design.get(name, [])
        if not isinstance(parts, list) or len(parts) > MAX_PARTS:
            raise Refused(f"The {name} must be a list of at most {MAX_PARTS}.")
        for number, values in enumerate(parts, 1):
            _create(model(study=study), values, f"{model.__name__} {number}")
    return study


def _fields(model: models.Model) -> list[str]:
    return [field.name for field in model._meta.fields if field.editable and field.name not in ("id", "study")]


def _values(model: models.Model) -> dict[str, Any]:
    values = {name: getattr(model, name) for name in _fields(model)}
    # Many JSON tools round a number of nineteen digits.
    return values | {"photo": str(values["photo"])} if values.get("photo") else values


def _create(blank: M, values: object, name: str) -> M:
    if not (isinstance(values, dict) and all(isinstance(each, str | int | float | None) for each in values.values())):
        raise Refused(f"{name} must be an object of plain values.")
    if unknown := sorted(values.keys() - _fields(blank)):
        raise Refused(f"{name} has no field {unknown[0][:40]!r}. It has: {', '.join(_fields(blank))}.")
    form = modelform_factory(type(blank), fields=_fields(blank))(_values(blank) | values, instance=blank)
    try:
        json.dumps(values, ensure_ascii=False).encode()
        if not form.is_valid():
            raise ValidationError(form.errors.as_data())
        blank.validate_unique()
    except UnicodeEncodeError:
        raise Refused(f"{name} holds half of a character.") from None
    except ValidationError as error:
        field, messages = next(iter(error.message_dict.items()))
        raise Refused(f"{name}{'' if field == '__all__' else f', {field}'}: {messages[0]}") from error
    blank.save()
    return blank


def _free_slug(slug: object) -> object:
    taken = set(Study.objects.values_list("slug", flat=True))
    if not (isinstance(slug, str) and slug in taken):
        return slug
    return next(free for number in count(2) if (free := f"{slug[:44]}-{number}") not in taken)
