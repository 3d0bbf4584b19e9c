"""How a study stands right now."""

from collections import Counter
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Count, Q
from django.utils import timezone

from studies.design.schedule import Plan
from studies.models import Participant, Study
from studies.taking.progress import end_overdue_trials

IDLE_AFTER = timedelta(minutes=30)
LISTED = 25


@dataclass(frozen=True)
class Standing:
    counts: dict[str, int]
    orders: list[tuple[list[str], int, int]]  # the conditions; how many hold such a place; how many have finished
    recent: list[Participant]


def standing_of(study: Study, mode: str) -> Standing:
    end_overdue_trials(study)
    everyone, plan = study.participants.filter(mode=mode), Plan(study)
    unfinished, is_idle = Q(excluded=False, finished=None), Q(last_seen__lt=timezone.now() - IDLE_AFTER)
    counts = everyone.aggregate(
        active=Count("pk", filter=unfinished & ~is_idle),
        idle=Count("pk", filter=unfinished & is_idle),
        done=Count("pk", filter=Q(excluded=False, finished__isnull=False)),
        left_out=Count("pk", filter=Q(excluded=True)),
    )
    held, finished = Counter[tuple[int, ...]](), Counter[tuple[int, ...]]()
    schedule = plan.schedule
    for place, end in everyone.filter(excluded=False).values_list("place", "finished"):
        order = tuple(block.condition for block in schedule.blocks(place))
        held[order] += 1
        finished[order] += end is not None
    orders = [
        ([plan.conditions[each].name for each in order], held[tuple(order)], finished[tuple(order)])
        for order in schedule.orders
    ]
    return Standing(counts, orders, list(everyone.order_by("-last_seen")[:LISTED]))
