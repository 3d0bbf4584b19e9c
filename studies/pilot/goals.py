"""What a simulated participant knows. It stands in for eyes: for seeing what a picture shows and what a word means."""

from dataclasses import dataclass

from collection.edition import current_edition
from collection.query import Query
from collection.text import tag_key
from studies.design.conditions import load_directory
from studies.design.targets import sample_of
from studies.models import Condition, Task

MOST_COLLECTED = 200


@dataclass(frozen=True)
class Goal:
    kind: str
    photos: frozenset[str]  # refs
    words: tuple[str, ...]  # keys of tags, the most telling first
    categories: frozenset[str]  # keys of the labels above those tags in the directory


def goal_of(task: Task, condition: Condition) -> Goal:
    from directory.published import LANE

    index = current_edition(LANE if condition.directory else "browse").index
    photos = sample_of(task, index, MOST_COLLECTED)
    tags = index.find_tags(clause[0] for clause in Query.parse(task.query).clauses)
    if photos and not tags:
        tags = index.tags_of(photos[0].number)
    tags = sorted(tags, reverse=True)
    above: set[str] = set()
    if condition.directory and tags:
        directory = load_directory(condition)
        # Nobody would guess a tag that only this photo has.
        aim = next((tag for tag in tags if index.tag_counts[tag] > len(photos)), tags[0])
        above = {
            tag_key(directory.label(node, index)) for node in directory.tree.path(directory.tree.node_of.item(aim))
        }
    refs = frozenset(str(photo.ref) for photo in photos)
    return Goal(task.kind, refs, tuple(index.tag_keys[tag] for tag in tags), frozenset(above))
