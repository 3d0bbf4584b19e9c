import pytest
from hypothesis import given
from hypothesis import strategies as st

from collection.curation import add_rules, delete_rules, redo, save_settings
from collection.curation.checks import faults
from collection.curation.writing import checked_additions
from collection.errors import Refused
from collection.models import Change, Rule, State
from collection.rulebook import Entry, book_of
from collection.signals import changing

pytestmark = pytest.mark.django_db


def add(*lines):
    return add_rules([Entry(*line.split(",")) for line in lines], "ana")


def undo(change):
    return delete_rules(change.rules.all(), "ben")


def test_a_rule_records_who_and_when_and_advances_the_revision():
    change = add("merge,  Churches ,church")
    rule = Rule.objects.get()
    assert (rule.entry, rule.author, rule.change) == (Entry("merge", "Churches", "church"), "ana", change)
    assert change.title == "Merge “Churches” into “church”"
    assert State.read().revision == 1


def test_a_rule_that_already_holds_changes_nothing():
    add("merge,churches,church", "merge,CHURCHES,church")
    assert add("merge,Churches,Church") is None
    assert (Rule.objects.count(), State.read().revision) == (1, 1)


@pytest.mark.parametrize(
    ("earlier", "refused", "reason"),
    [
        ([], "merge,a,A", "merged into itself"),
        (["merge,a,b", "rename,b,c"], "merge,c,a", "circle: a → b → c → a"),
        (["merge,a,b"], "merge,a,c", "merge “a” into “b”, and merge “a” into “c”"),
        ([], "imply,a,a", "imply itself"),
        (["imply,a,b", "imply,b,c"], "imply,c,a", "circle: a → b → c → a"),
        (["imply,a,b", "imply,b,c"], "merge,c,a", "circle: a → b → a"),
        (["hide,a"], "merge,a,b", "would hide “b” too"),
        (["rename,a,b", "merge,b,c"], "hide,a", "would hide “c” too"),
        (["pin_facet,Years"], "ban_facet,years", "contradict"),
        (["ban_value,a"], "pin_value,a,Years", "contradict"),
        (["pin_value,a,Years", "ban_value,b,Years"], "merge,a,b", "contradict"),
        (["name_facet,Years,Time"], "name_facet,Months,time", "both be named"),
        (["move_category,rome,italy"], "move_category,italy,Rome", "circle: italy → rome → italy"),
        ([], "move_category,rome,rome", "circle"),
        ([], "setting,facets.overlap,7", "from 0 to 1"),
        ([], "setting,directory.branching,1", "from 2 to 200"),
        ([], "setting,colour,red", "no setting"),
        ([], "explode,a", "not an action"),
        ([], "merge,a", "needs the tag to merge into"),
        ([], "hide,a,b", "has no target"),
        ([], "hide_photo,,,test", "needs the photo's id"),
        ([], "hide,a\0b", "NUL"),
        ([], "hide," + "a" * 501, "longer than 500"),
        ([], "edit_photo,image,x,test,1", "no field"),
        ([], "edit_photo,taken,soon,test,1", "not a date"),
    ],
)
def test_a_bad_rule_is_refused_with_the_reason_and_nothing_is_written(data_folder, earlier, refused, reason):
    add(*earlier)
    before = Rule.entries(), State.read().revision
    with pytest.raises(Refused, match=reason):
        add("hide,innocent", refused)
    assert (Rule.entries(), State.read().revision) == before


@pytest.mark.parametrize(
    "lines",
    [
        ["imply,a,b", "merge,a,b"],
        ["hide,a", "rename,a,b"],
        ["hide,b", "merge,a,b"],
        ["move_category,a,b", "merge,a,b"],
        ["move_category,animals,Animals"],
        ["pin_value,a,Years", "ban_value,a,Months"],
    ],
)
def test_what_only_looks_like_a_contradiction_is_accepted(data_folder, lines):
    assert all(map(add, lines))


def test_a_new_spelling_does_not_cancel_a_merge():
    add("rename,a,A", "merge,a,b")
    assert Rule.book().aliases == {"a": "b"}


def test_a_later_answer_replaces_an_earlier_one_until_it_is_undone():
    add("name_facet,Years,Time", "add_tag,a,,test,1")
    later = add("name_facet,years,When", "remove_tag,A,,test,1")
    assert [rule.target or rule.action for rule in Rule.book().of("name_facet", "add_tag", "remove_tag")] == [
        "When",
        "remove_tag",
    ]
    undo(later)
    assert [rule.target or rule.action for rule in Rule.book().of("name_facet", "add_tag", "remove_tag")] == [
        "Time",
        "add_tag",
    ]


def test_two_answers_at_once_are_a_contradiction():
    with pytest.raises(Refused, match="contradict"):
        add("add_tag,a,,test,1", "remove_tag,a,,test,1")


def test_saving_settings_resets_the_others_and_is_undone_in_one_go():
    save_settings("facets", {"overlap": "0.2", "facets": "3"}, "ana")
    later = save_settings("facets", {"overlap": "0.3"}, "ana")
    assert Rule.book().settings("facets") == {"overlap": "0.3"}
    assert save_settings("facets", {"overlap": "0.3"}, "ana") is None
    undo(later)
    assert Rule.book().settings("facets") == {"overlap": "0.2", "facets": "3"}


def test_a_deletion_that_would_leave_a_contradiction_is_refused():
    add("ban_value,a")
    ban = add("pin_value,b,Years")
    moved = add("pin_value,b,Months")
    add("ban_value,b,Years")
    with pytest.raises(Refused, match=r"contradict.*Undo the later rule first"):
        undo(moved)
    assert undo(ban) == undo(moved) == 1


def test_undoing_a_new_name_cannot_reveal_a_tag_that_was_hidden_under_it():
    renaming = add("rename,a,b")
    add("hide,b")
    with pytest.raises(Refused, match="would be shown again"):
        undo(renaming)
    assert delete_rules(Rule.objects.all(), "ben") == 2


def test_what_was_undone_can_be_put_back():
    change = add("hide,a", "hide,b")
    delete_rules(Rule.objects.filter(tag="a"), "ben")
    change.refresh_from_db()
    assert change.undone_by == "ben"
    redo(change, "ben")
    assert delete_rules(Rule.objects.all(), "ben") == 2
    for each in Change.objects.all():
        redo(each, "ben")
    assert sorted(Rule.objects.values_list("tag", flat=True)) == ["a", "b"]
    assert Change.objects.count() == 2


def test_a_listener_can_veto_adding_and_deleting():
    change, heard = add("hide,a"), []

    def veto(actions, **_):
        heard.append(actions)
        raise Refused("A study is running.")

    changing.connect(veto)
    try:
        for attempt in (lambda: add("merge,b,c"), lambda: undo(change)):
            with pytest.raises(Refused, match="study"):
                attempt()
    finally:
        changing.disconnect(veto)
    assert heard == [{"merge"}, {"hide"}]
    assert Rule.objects.get().tag == "a"


@given(st.lists(st.tuples(st.sampled_from(["merge", "rename", "imply"]), *[st.sampled_from("abcdE")] * 2)))
def test_whatever_is_accepted_takes_each_tag_to_one_end(attempts):
    accepted = []
    for attempt in attempts:
        try:
            accepted += checked_additions(accepted, [Entry(*attempt)])
        except Refused:
            continue
    book = book_of(accepted)
    assert faults(book) == []
    assert all(book.resolved(rule.tag) == book.resolved(rule.target) for rule in book.of("merge", "rename"))
