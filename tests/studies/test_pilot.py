from collections import Counter

import pytest
from django.core.management import CommandError, call_command

from studies.models import Event, Participant, Study, Trial
from studies.pilot.run import run_pilot
from studies.pilot.visitor import Visitor
from tests.studies.designs import COLLECT, EXPLORE, THREE, design, ref


def test_fifty_at_once_lose_no_event_and_stay_balanced(photos):
    study = design(*THREE, tasks=[{"photo": ref(40 + number), "task_set": number} for number in (1, 2, 3)])
    piloted = run_pilot(study, 50, at_once=50)
    people = Participant.objects.filter(finished__isnull=False)
    assert sorted(people.values_list("place", flat=True)) == list(range(1, 51))
    orders = Counter(tuple(each.trials.values_list("condition", flat=True)) for each in people)
    assert sorted(orders.values()) == [8, 8, 8, 8, 9, 9]
    actions = Counter(Event.objects.values_list("action", flat=True))
    assert actions.pop("start") == actions.pop("end") == 150
    assert actions.total() == piloted.actions > 300


@pytest.mark.parametrize("condition", [{"search": True}, {"directory": "default"}, {"directory": "paper"}])
def test_simulated_participants_get_by_with_the_links_shown(photos, monkeypatch, condition):
    shown, strays, send = {"/study/s/"}, [], Visitor.send

    def watched(visitor, address, fields, **options):
        shown.update(link.address for link in visitor.page.links)
        shown.add(visitor.page.address)
        if fields is None and address not in shown and not address.startswith("/study/"):
            strays.append(address)
        return send(visitor, address, fields, **options)

    monkeypatch.setattr(Visitor, "send", watched)
    run_pilot(design(condition, tasks=[{"photo": ref(77)}, COLLECT, EXPLORE]), 3)
    assert [address for address in strays if not ("search" in condition and "?q=" in address)] == []
    assert Trial.objects.filter(outcome="found").count() >= 2
    assert not Event.objects.filter(action="refused").exists()


def test_the_commands_go_from_nothing_to_files(sample, tmp_path, capsys):
    for _ in range(2):
        call_command("study_example")
    assert "Nothing changed" in capsys.readouterr().out
    study = Study.objects.get(slug="example")
    assert (study.design, study.conditions.count(), study.tasks.count()) == ("within", 3, 12)
    call_command("study_pilot", "example", "--participants", "2")
    lines = lambda name: len((tmp_path / f"{name}.csv").read_text().splitlines()) - 1  # noqa: E731
    call_command("study_export", "example", tmp_path)
    assert [lines(name) for name in ("participants", "trials", "events", "answers")] == [0, 0, 0, 0]
    call_command("study_export", "example", tmp_path, "--include-pilots")
    assert [lines(name) for name in ("participants", "trials", "events")] == [2, 24, Event.objects.count()]
    assert lines("answers") == 2 * (1 + 9 + 3 * 11 + 2)
    with pytest.raises(CommandError, match="There are: example"):
        call_command("study_pilot", "exampel")
    with pytest.raises(CommandError, match="from 1 to"):
        call_command("study_pilot", "example", "--participants", "0")
