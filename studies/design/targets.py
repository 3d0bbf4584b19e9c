"""The photos that a task is about, as the collection stands."""

from typing import TYPE_CHECKING

from collection.query import Query
from studies.models import Task

if TYPE_CHECKING:
    from collection.index.photos import PhotoDetails
    from collection.index.subset import Subset
    from collection.index.view import Index


def photo_to_find(task: Task, index: "Index") -> "PhotoDetails | None":
    number = None if task.photo is None else index.find_photo(task.photo)
    return None if number is None else index.photo(number)


def photos_to_collect(task: Task, index: "Index") -> "Subset":
    return index.select(Query.parse(task.query))


def can_be_done(task: Task, index: "Index") -> bool:
    if task.kind == Task.Kind.FIND:
        return photo_to_find(task, index) is not None
    return task.kind == Task.Kind.EXPLORE or photos_to_collect(task, index).count > 0


def sample_of(task: Task, index: "Index", limit: int) -> "list[PhotoDetails]":
    """Return the photo to find, or some of those to collect."""
    if task.kind == Task.Kind.COLLECT:
        return [index.photo(number) for number in photos_to_collect(task, index).sample(limit).tolist()]
    photo = photo_to_find(task, index)
    return [photo] if photo else []
