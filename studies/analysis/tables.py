"""A study's data as tidy tables, with the columns that the codebook names."""

import zipfile
from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import cache, cached_property, partial
from itertools import groupby
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

import orjson
from django.db.models import F, TextField
from django.db.models.functions import Cast

from collection.errors import Refused
from collection.spreadsheets import csv_text, write_whole
from studies.analysis.codebook import COLUMNS, HEADER, codebook_rows
from studies.design.schedule import Plan
from studies.design.transfer import design_json
from studies.models import Answer, Event, Study, Trial
from studies.taking.progress import end_overdue_trials

if TYPE_CHECKING:
    from collection.index.view import Index

Row = dict[str, Any]
EVENT_FIELDS = "at action label group position photo page address query count server_ms hidden_ms".split()  # noqa: SIM905


class Tables:
    """Holds to the participants and trials that it first saw, so that the files agree while the study runs on."""

    def __init__(self, study: Study, modes: Sequence[str], index: "Index") -> None:
        end_overdue_trials(study)
        self.study, self.plan = study, Plan(study)
        self._everyone = everyone = study.participants.filter(mode__in=modes)
        self._photo_id = cache(partial(_photo_id, index))
        self._people = {participant.pk: participant for participant in everyone.select_related("consent")}
        self._names = {condition.pk: condition.name for condition in self.plan.conditions}

    def files(self) -> Iterator[tuple[str, Iterator[str]]]:
        for name, columns in COLUMNS.items():
            rows = ([_cell(row[column]) for column in columns] for row in getattr(self, name)())
            yield f"{name}.csv", csv_text(list(columns), rows)
        yield "codebook.csv", csv_text(HEADER, codebook_rows(self.study))
        yield "study.json", iter([design_json(self.study)])

    def participants(self) -> Iterator[Row]:
        for person in self._people.values():
            blocks = self.plan.blocks(person.place)
            yield (
                vars(person)
                | self._who(person.pk)
                | {
                    "status": person.status,
                    "conditions": [condition.name for condition, _ in blocks],
                    "task_sets": [number for _, sets in blocks for number in sets],
                    "consent_version": person.consent.version,
                }
            )

    def trials(self) -> Iterator[Row]:
        tasks = {task.pk: (number, task) for number, task in enumerate(self.plan.tasks, 1)}
        for trial in self._trials.values():
            (number, task), person = tasks[trial["task_id"]], self._people[trial["participant_id"]]
            yield (
                trial
                | self._where(trial)
                | {
                    "task": number,
                    "task_set": task.task_set,
                    "kind": task.kind,
                    "practice": task.practice,
                    "analysed": person.status == "finished"
                    and not task.practice
                    and trial["outcome"] != Trial.Outcome.VOID,
                    "chosen": list(map(self._photo_id, trial["chosen"])),
                }
            )

    def events(self) -> Iterator[Row]:
        events = Event.objects.filter(trial__participant__in=self._everyone)
        # As text, because Django reads JSON at a fifth of the speed.
        lists = {"photos_text": Cast("photos", TextField()), "groups_text": Cast("groups", TextField())}
        rows = events.order_by("trial_id", "at", "pk").values("trial_id", *EVENT_FIELDS, **lists).iterator()
        for key, of_trial in groupby(rows, lambda row: row["trial_id"]):
            if (trial := self._trials.get(key)) is None:
                continue
            where = self._where(trial)
            for number, event in enumerate(of_trial, 1):
                yield (
                    event
                    | where
                    | {
                        "event": number,
                        "seconds": (event["at"] - trial["started"]).total_seconds(),
                        "photo": event["photo"] and self._photo_id(event["photo"]),
                        "photos": list(map(self._photo_id, orjson.loads(event["photos_text"]))) or None,
                        "groups": orjson.loads(event["groups_text"]) or None,
                    }
                )

    def answers(self) -> Iterator[Row]:
        answers = Answer.objects.filter(participant__in=self._everyone).order_by("participant_id", "step", "pk")
        fields = ("participant_id", "condition_id", "question", "number", "at")
        for answer in answers.values(*fields, answer=F("text"), position=F("trial__position")).iterator():
            if answer["participant_id"] in self._people:
                yield dict(answer) | self._where(dict(answer))

    def consents(self) -> Iterator[Row]:
        return (dict(row) for row in self.study.consents.values("version", "text", first_used=F("created")))

    @cached_property
    def _trials(self) -> dict[int, Row]:
        reached = Trial.objects.filter(participant__in=self._everyone).exclude(started=None, ended=None)
        return {row["id"]: dict(row) for row in reached.values() if row["participant_id"] in self._people}

    def _who(self, participant: int) -> Row:
        return {"participant": str(self._people[participant]), "mode": self._people[participant].mode}

    def _where(self, row: Row) -> Row:
        return self._who(row["participant_id"]) | {
            "trial": row["position"],
            "condition": self._names.get(row["condition_id"]),
        }


def write_folder(tables: Tables, folder: Path) -> list[str]:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Refused(f"{folder}: {error.strerror}.") from error
    names = []
    for name, pieces in tables.files():
        write_whole(folder / name, map(str.encode, pieces))
        names.append(name)
    return names


def write_archive(tables: Tables, file: IO[bytes]) -> None:
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, pieces in tables.files():
            with archive.open(name, "w", force_zip64=True) as member:
                member.writelines(map(str.encode, pieces))


def _photo_id(index: "Index", ref: int) -> str:
    if (number := index.facts.find_photo(ref)) is None:
        return f"ref:{ref}"
    photo = index.photo(number)
    return f"{photo.source.name}/{photo.id}" if len(index.facts.sources) > 1 else photo.id


def _cell(value: object) -> object:
    match value:
        case str() | None:
            return value
        case bool():
            return int(value)
        case float():
            return int(value) if value.is_integer() else round(value, 6)
        case datetime():
            return value.isoformat(timespec="milliseconds").replace("+00:00", "Z")
        case list():
            return orjson.dumps(value).decode()
    return value
