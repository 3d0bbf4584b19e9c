"""Cycles and contradictions among rules.

An app that has rules of its own offers `faults(book)` in a module named `rule_checks`, and there perhaps also
`misfits(book, actions)`: faults that depend on the collection as it is now, which never stand in the way of an undo.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from functools import partial
from graphlib import CycleError, TopologicalSorter

from collection.curation.wording import phrase
from collection.discovery import modules_named
from collection.errors import Refused
from collection.rulebook import ALIASING, SETTING_AREAS, Action, Entry, RuleBook
from collection.text import tag_key


def refuse_new_faults(before: RuleBook, after: RuleBook, added: Set[str] = frozenset()) -> None:
    """Faults that were there before do not count: they must not stand in the way of mending them."""
    for find in (faults, partial(_misfits, actions=added)):
        if found := find(after):
            known = set(find(before))
            if fault := next((fault for fault in found if fault not in known), None):
                raise Refused(fault)


def refuse_revealing(before: RuleBook, after: RuleBook) -> None:
    """A tag that was hidden under its new name must not come to light because the new name is undone."""
    hiding = [entry.tag for entry in after.of(Action.HIDE)]
    was_hidden, is_hidden = set(map(before.resolved, hiding)), set(map(after.resolved, hiding))
    kept = set(after.of(Action.RENAME))
    for rule in before.of(Action.RENAME):
        if rule not in kept and before.resolved(rule.tag) in was_hidden and after.resolved(rule.tag) not in is_hidden:
            raise Refused(f"“{rule.tag}” is hidden under its new name “{rule.target}”, and would be shown again.")


def faults(book: RuleBook) -> list[str]:
    own = (_alias_faults, _implication_faults, _hiding_faults, _setting_faults)
    others = (module.faults for module in modules_named("rule_checks"))
    return [fault for check in (*own, *others) for fault in check(book)]


def clash(first: Entry, second: Entry) -> str:
    return f"These rules contradict each other: {phrase(first)}, and {phrase(second)}."


def circles(steps: Iterable[tuple[str, str]], doing: str) -> Iterator[str]:
    """Yield a fault if these steps from one tag to another lead back to where they began."""
    sources: dict[str, list[str]] = defaultdict(list)
    for tag, target in steps:
        sources[target].append(tag)
    try:
        TopologicalSorter(sources).prepare()
    except CycleError as error:
        ring = error.args[1][:-1]
        first = ring.index(min(ring))
        yield f"{doing} would go round in a circle: {' → '.join(ring[first:] + ring[: first + 1])}."


def refusal_of(check: Callable[[Mapping[str, str]], object], settings: Mapping[str, str]) -> Iterator[str]:
    """Yield the reason for each setting that `check` refuses."""
    for name, text in settings.items():
        try:
            check({name: text})
        except Refused as refusal:
            yield str(refusal)


def _misfits(book: RuleBook, actions: Set[str]) -> list[str]:
    checks = (module.misfits for module in modules_named("rule_checks") if hasattr(module, "misfits"))
    return [misfit for check in checks for misfit in check(book, actions)]


def _alias_faults(book: RuleBook) -> Iterator[str]:
    steps: dict[str, Entry] = {}
    for entry in book.of(*ALIASING):
        key, target = tag_key(entry.tag), tag_key(entry.target)
        if key == target:
            if entry.action == Action.MERGE:
                yield f"“{entry.tag}” cannot be merged into itself. To change how it is spelled, rename it."
        elif tag_key((earlier := steps.setdefault(key, entry)).target) != target:
            yield clash(earlier, entry)
    yield from circles(((key, tag_key(entry.target)) for key, entry in steps.items()), "Merging and renaming")


def _implication_faults(book: RuleBook) -> Iterator[str]:
    rules = book.of(Action.IMPLY)
    yield from (f"“{rule.tag}” cannot imply itself." for rule in rules if tag_key(rule.tag) == tag_key(rule.target))
    steps = ((book.resolved(rule.tag), book.resolved(rule.target)) for rule in rules)
    # A tag that was merged into what it implied does no harm.
    yield from circles((step for step in steps if step[0] != step[1]), "Implying")


def _hiding_faults(book: RuleBook) -> Iterator[str]:
    """Merged tags are one tag, so hiding the small one would quietly hide the large one."""
    hidden = {tag_key(entry.tag) for entry in book.of(Action.HIDE)}
    merged = {tag_key(entry.tag) for entry in book.of(Action.MERGE)}
    renamed = RuleBook(book.of(Action.RENAME))
    meant = set(map(renamed.resolved, hidden))
    for key in sorted(meant & merged):
        if (end := book.resolved(key)) not in meant:
            yield f"“{key}” cannot be both hidden and merged into “{end}”: that would hide “{end}” too."


def _setting_faults(book: RuleBook) -> Iterator[str]:
    for entry in book.of(Action.SETTING):
        if entry.tag.partition(".")[0] not in SETTING_AREAS or "." not in entry.tag:
            yield f"There is no setting “{entry.tag}”. A setting's name begins with facets. or directory."
