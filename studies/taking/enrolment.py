"""Giving out places, taking them back, and withdrawing."""

import hashlib
import secrets
from dataclasses import dataclass
from urllib.parse import quote

from django.db.models import F

from collection.errors import Refused
from studies.design.opening import design_faults, refuse_any
from studies.design.schedule import Plan
from studies.models import Participant, Recruitment, Study, Trial
from studies.taking.consent import version_of
from studies.taking.itinerary import lay_out
from studies.writing import writing

REAL = Participant.Mode.REAL


@dataclass(frozen=True)
class Recruit:
    """What Prolific puts in the link."""

    pid: str = ""
    study: str = ""
    session: str = ""


def new_token() -> str:
    return secrets.token_hex(20)


def check_admission(study: Study, mode: str) -> None:
    if mode != REAL:
        refuse_any(list(design_faults(study)))
    elif not study.is_open:
        raise Refused(
            "This study has closed." if study.status == Study.Status.CLOSED else "This study is not open yet."
        )
    elif study.places is not None and len(_taken(study, REAL)) >= study.places:
        raise Refused("This study has all the participants that it needs. Thank you for your interest.")


def returning(study: Study, recruit: Recruit) -> Participant | None:
    """Recognise a recruit in another browser. The id alone is no secret, so it takes the session's too."""
    known = Recruitment.objects.filter(participant__study=study, prolific_pid=recruit.pid).first()
    if known is None:
        return None
    if not (recruit.session and secrets.compare_digest(known.prolific_session.encode(), recruit.session.encode())):
        raise Refused("You have already started this study. To go on, open its link in the browser that you used then.")
    return known.participant


@writing()
def enrol(study: Study, mode: str, token: str, wording: str, recruit: Recruit) -> Participant:
    """Give the first free place to someone who has agreed. Arrivals take turns, and one who agrees twice gets one."""
    study = study.locked()
    if known := study.participants.filter(token=token).first() or returning(study, recruit):
        return known
    check_admission(study, mode)
    plan = Plan(study)
    place = plan.schedule.free_place(_taken(study, mode))
    steps, trials = lay_out(plan, place)
    Study.objects.filter(pk=study.pk).update(arrivals=study.arrivals + 1)
    participant = study.participants.create(
        number=study.arrivals + 1,
        mode=mode,
        token=token,
        place=place,
        itinerary=steps,
        consent=version_of(study, wording),
    )
    for trial in trials:
        trial.participant = participant
    Trial.objects.bulk_create(trials)
    if recruit.pid:
        Recruitment.objects.create(
            participant=participant,
            prolific_pid=recruit.pid,
            prolific_study=recruit.study,
            prolific_session=recruit.session,
        )
    return participant


@writing()
def set_excluded(participant: Participant, excluded: bool, reason: str = "") -> None:
    """Exclusion frees the place. Someone who is let back in gets a free place with the orders that they had."""
    study, place = participant.study.locked(), participant.place
    row = Participant.objects.filter(pk=participant.pk)
    if not excluded and row.filter(excluded=True).exists():
        place = Plan(study).schedule.free_place(_taken(study, participant.mode), like=place)
    row.update(excluded=excluded, exclusion_reason=reason if excluded else "", place=place)


@writing()
def withdraw(participant: Participant) -> None:
    """Delete all about the participant. What remains is a count, for the study's report."""
    study = participant.study.locked()
    if Participant.hold(participant.pk):
        Study.objects.filter(pk=study.pk).update(withdrawals=F("withdrawals") + int(participant.mode == REAL))
        participant.delete()


def completion_code(participant: Participant) -> str:
    own = hashlib.sha256(participant.token.encode()).hexdigest()[:10].upper()
    return participant.study.completion_code or own


def completion_address(participant: Participant) -> str:
    return participant.study.completion_url.replace("{code}", quote(completion_code(participant), safe=""))


def _taken(study: Study, mode: str) -> set[int]:
    return set(study.participants.filter(mode=mode, excluded=False).values_list("place", flat=True))
