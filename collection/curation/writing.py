"""The only way to write rules: checked, in one transaction, and announced to every worker."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence

from django.db import connection, transaction
from django.db.models import QuerySet

from collection.curation.checks import clash, refuse_new_faults, refuse_revealing
from collection.curation.entries import identity, tidied
from collection.curation.wording import summary
from collection.errors import Refused
from collection.importing.bulk import KEYS_A_QUERY, insert, slices
from collection.models import Change, Rule, State
from collection.rulebook import Action, Entry, RuleBook, book_of, in_force
from collection.signals import changing

NAME_LENGTH = 150


def add_rules(entries: Iterable[Entry], author: object, title: str = "") -> Change | None:
    """Add all of these rules or, raising `Refused`, none. Return nothing if all of them already hold.

    A rule that answers the same question as an earlier one, such as a setting of the same name, replaces it for as
    long as it exists.
    """
    wanted = list(map(tidied, entries))
    with transaction.atomic():
        State.lock()
        new = checked_additions(list(Rule.entries().values()), wanted)
        if not new:
            return None
        changing.send(Rule, actions={Action(entry.action) for entry in new})
        change = Change.objects.create(title=title or summary(new), author=_name(author))
        made = (change.author, connection.ops.adapt_datetimefield_value(change.created), change.pk)
        insert(Rule, (*Entry._fields, "author", "created", "change_id"), [cell for rule in new for cell in rule + made])
        State.advance()
    return change


def checked_additions(existing: Sequence[Entry], wanted: Sequence[Entry]) -> list[Entry]:
    """Return those of the tidied rules that are news, or refuse them. Nothing is written."""
    _refuse_two_answers(wanted)
    holding = [existing[place] for place in in_force(existing)]
    actions = {entry.action for entry in wanted}
    known = {identity(entry) for entry in holding if entry.action in actions}
    distinct = {identity(entry): entry for entry in wanted}
    new = [entry for same, entry in distinct.items() if same not in known]
    refuse_new_faults(RuleBook(holding), book_of([*existing, *new]), actions)
    return new


def delete_rules(rules: QuerySet[Rule], author: object) -> int:
    """Undo all of these rules or, raising `Refused`, none, and count them. Their changes remember them for `redo`."""
    with transaction.atomic():
        State.lock()
        existing = Rule.entries()
        doomed = dict(rules.order_by("pk").values_list("pk", "change"))
        if not doomed:
            return 0
        remaining = [entry for row, entry in existing.items() if row not in doomed]
        before, after = book_of(list(existing.values())), book_of(remaining)
        try:
            refuse_new_faults(before, after)
            refuse_revealing(before, after)
        except Refused as refusal:
            raise Refused(f"{refusal} Undo the later rule first, or both together.") from None
        changing.send(Rule, actions={Action(existing[row].action) for row in doomed})
        undone: dict[int, list[Entry]] = defaultdict(list)
        for row, change_row in doomed.items():
            undone[change_row].append(existing[row])
        changes = Change.objects.in_bulk(undone).values()
        for change in changes:
            change.undone, change.undone_by = [*change.undone, *undone[change.pk]], _name(author)
        Change.objects.bulk_update(changes, ["undone", "undone_by"], batch_size=200)
        for rows in slices(list(doomed), KEYS_A_QUERY):
            Rule.objects.filter(pk__in=rows).delete()
        State.advance()
    return len(doomed)


def redo(change: Change, author: object) -> Change | None:
    """Put back what was undone of a change, as the newest change."""
    with transaction.atomic():
        partly = change.rules.exists()
        again = add_rules(map(Entry._make, change.undone), author, "" if partly else change.title)
        if partly:
            Change.objects.filter(pk=change.pk).update(undone=[], undone_by="")
        else:
            change.delete()
    return again


def save_settings(area: str, settings: Mapping[str, str], author: object) -> Change | None:
    """Make these the settings of `facets` or `directory`. Any other goes back to its default."""
    with transaction.atomic():
        State.lock()
        saved = Rule.book().settings(area)
        texts = dict.fromkeys(saved, "") | {name: text for name, text in settings.items() if text}
        return add_rules((Entry(Action.SETTING, f"{area}.{name}", text) for name, text in texts.items()), author)


def _refuse_two_answers(wanted: Sequence[Entry]) -> None:
    # Spellings that are merged only later may each have an answer, so the question is taken as it is written.
    unmerged = RuleBook()
    answers: dict[Hashable, Entry] = {}
    for entry in wanted:
        if (question := unmerged.question(entry)) is not None:
            earlier = answers.setdefault(question, entry)
            if earlier is not entry and identity(earlier) != identity(entry):
                raise Refused(clash(earlier, entry))


def _name(author: object) -> str:
    return str(author)[:NAME_LENGTH] or "unknown"
