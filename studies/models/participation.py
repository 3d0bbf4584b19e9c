"""What is kept about those who take part. All of it hangs on the participant's row, and goes with it."""

from datetime import datetime, timedelta

from django.db import models
from django.utils import timezone

from studies.models.design import Condition, Consent, Study, Task


class Participant(models.Model):
    class Mode(models.TextChoices):
        REAL = "real"
        PREVIEW = "preview"
        PILOT = "pilot", "Simulated"

    study = models.ForeignKey(Study, models.CASCADE, related_name="participants")
    number = models.PositiveIntegerField()
    mode = models.CharField(max_length=10, choices=Mode, default=Mode.REAL)
    token = models.CharField(max_length=64, unique=True, editable=False)
    place = models.PositiveIntegerField(help_text="Decides the order of conditions and task sets. Counts from 1.")
    consent = models.ForeignKey(Consent, models.RESTRICT, related_name="participants")
    itinerary = models.JSONField(help_text="Every step: its kind, its block and its trial's position.")
    step = models.PositiveIntegerField(default=0)
    consented = models.DateTimeField(default=timezone.now)
    last_seen = models.DateTimeField(default=timezone.now)
    finished = models.DateTimeField(null=True, blank=True)
    excluded = models.BooleanField(default=False)
    exclusion_reason = models.CharField(max_length=200, blank=True)

    class Meta:
        ordering = ["study", "number"]
        constraints = [
            models.UniqueConstraint(fields=["study", "number"], name="one_participant_a_number"),
            models.UniqueConstraint(
                fields=["study", "mode", "place"], condition=models.Q(excluded=False), name="one_participant_a_place"
            ),
        ]

    def __str__(self) -> str:
        return self.label(self.mode, self.number)

    @staticmethod
    def label(mode: str, number: int) -> str:
        return f"P{number}" if mode == Participant.Mode.REAL else f"{mode}-{number}"

    @property
    def status(self) -> str:
        return "excluded" if self.excluded else "finished" if self.finished else "unfinished"

    @property
    def may_go_on(self) -> bool:
        return not self.finished and (self.mode != self.Mode.REAL or self.study.is_open)

    @classmethod
    def hold(cls, pk: int) -> bool:
        """Make the participant's other requests wait until the transaction ends. False if they have withdrawn."""
        return bool(cls.objects.filter(pk=pk).update(last_seen=timezone.now()))


class Recruitment(models.Model):
    """Who a participant is on Prolific. No data file holds it, and it has a permission of its own."""

    participant = models.OneToOneField(Participant, models.CASCADE, related_name="recruitment")
    prolific_pid = models.CharField(max_length=100, db_index=True)
    prolific_study = models.CharField(max_length=100, blank=True)
    prolific_session = models.CharField(max_length=100, blank=True)

    class Meta:
        verbose_name = "recruitment id"

    def __str__(self) -> str:
        # The admin's history keeps this text, and must not keep the id.
        return f"recruitment id of {self.participant}"


class Trial(models.Model):
    """One participant at one task. The measures are filled in at its end."""

    class Outcome(models.TextChoices):
        FOUND = "found"
        WRONG = "wrong", "Out of attempts"
        DONE = "done"
        GAVE_UP = "gave_up"
        TIMED_OUT = "timed_out"
        VOID = "void", "Void: its photos were hidden"

    participant = models.ForeignKey(Participant, models.CASCADE, related_name="trials")
    position = models.PositiveIntegerField()
    block = models.PositiveSmallIntegerField()
    condition = models.ForeignKey(Condition, models.CASCADE, related_name="trials")
    task = models.ForeignKey(Task, models.CASCADE, related_name="trials")
    started = models.DateTimeField(null=True, blank=True)
    ended = models.DateTimeField(null=True, blank=True)
    outcome = models.CharField(max_length=10, choices=Outcome, blank=True)
    revision = models.PositiveBigIntegerField(null=True, blank=True)
    settings_hash = models.CharField(max_length=16, blank=True)
    chosen = models.JSONField(default=list, help_text="The refs of the photos picked or collected.")
    seconds = models.FloatField(null=True, blank=True)
    success = models.BooleanField(null=True, blank=True)
    relevant = models.PositiveIntegerField(null=True, blank=True)
    precision = models.FloatField(null=True, blank=True)
    recall = models.FloatField(null=True, blank=True)
    clicks = models.PositiveIntegerField(null=True, blank=True)
    backtracks = models.PositiveIntegerField(null=True, blank=True)
    back_presses = models.PositiveIntegerField(null=True, blank=True)
    dead_ends = models.PositiveIntegerField(null=True, blank=True)
    wrong_picks = models.PositiveIntegerField(null=True, blank=True)
    hidden_seconds = models.FloatField(null=True, blank=True)
    server_seconds = models.FloatField(null=True, blank=True)

    class Meta:
        ordering = ["participant_id", "position"]
        unique_together = [("participant", "position")]

    def __str__(self) -> str:
        return f"trial {self.position}"

    @property
    def is_running(self) -> bool:
        return bool(self.started and not self.ended)

    @property
    def deadline(self) -> datetime | None:
        limit = self.task.time_limit
        return self.started + timedelta(seconds=limit) if self.started and limit else None

    @property
    def is_overdue(self) -> bool:
        return self.is_running and self.deadline is not None and self.deadline <= timezone.now()


class Event(models.Model):
    """One action. `analysis/codebook.py` explains each field."""

    trial = models.ForeignKey(Trial, models.CASCADE, related_name="events", db_index=False)
    key = models.CharField(max_length=40, help_text="Lets a browser speak of an event, and say a thing twice.")
    at = models.DateTimeField()
    action = models.CharField(max_length=10)
    page = models.CharField(max_length=20, blank=True)
    address = models.TextField(blank=True)
    query = models.TextField(blank=True)
    label = models.TextField(blank=True)
    group = models.TextField(blank=True)
    position = models.PositiveIntegerField(null=True, blank=True)
    photo = models.BigIntegerField(null=True, blank=True)
    count = models.PositiveIntegerField(null=True, blank=True)
    photos = models.JSONField(default=list)
    groups = models.JSONField(default=list)
    server_ms = models.FloatField(null=True, blank=True)
    hidden_ms = models.PositiveIntegerField(null=True, blank=True)

    class Meta:
        unique_together = [("trial", "key")]

    def __str__(self) -> str:
        return f"{self.action} {self.label}".strip()


class Answer(models.Model):
    participant = models.ForeignKey(Participant, models.CASCADE, related_name="answers")
    step = models.PositiveIntegerField()
    trial = models.ForeignKey(Trial, models.CASCADE, null=True, blank=True, related_name="answers")
    condition = models.ForeignKey(Condition, models.CASCADE, null=True, blank=True, related_name="answers")
    question = models.CharField(max_length=40)
    text = models.TextField()
    number = models.FloatField(null=True, blank=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        unique_together = [("participant", "step", "question")]

    def __str__(self) -> str:
        return self.question
