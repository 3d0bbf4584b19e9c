"""A study as its researcher designs it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator, URLValidator
from django.db import models

from collection.errors import Refused
from collection.query import Query

METHODS = [("", "Off"), ("default", "Facetry’s own"), ("paper", "As published")]
MOST_TASK_SETS = 12
RESERVED_NAMES = re.compile(
    r"ease|preference|sus[0-9]*|success|time|time_to_success|clicks|backtracks|dead_ends|precision|recall"
)


@contextmanager
def blamed_on(field: str) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        raise ValidationError({field: str(refusal)}) from refusal


class Study(models.Model):
    class Design(models.TextChoices):
        WITHIN = "within", "Within subjects: everyone tries every condition"
        BETWEEN = "between", "Between subjects: everyone tries one"

    class Status(models.TextChoices):
        DRAFT = "draft"
        OPEN = "open"
        CLOSED = "closed"

    title = models.CharField(max_length=200, help_text="Participants see it, so keep your hypothesis out of it.")
    slug = models.SlugField(unique=True, help_text="The end of the link that participants get.")
    status = models.CharField(max_length=10, choices=Status, default=Status.DRAFT, editable=False)
    design = models.CharField(max_length=10, choices=Design, default=Design.WITHIN)
    seed = models.PositiveIntegerField(default=1, help_text="Decides which place gets which order.")
    places = models.PositiveIntegerField(
        null=True, blank=True, help_text="Once this many have started, newcomers are turned away. Empty: no limit."
    )
    consent_text = models.TextField(
        help_text="Who runs the study, why, how long it takes and whom to ask. Facetry adds what it records and how "
        "to withdraw. A change makes a new version."
    )
    shuffle_tasks = models.BooleanField(default=True, help_text="Give everyone a set’s tasks in an order of their own.")
    attempts = models.PositiveSmallIntegerField(
        default=3, validators=[MinValueValidator(1)], help_text="So many wrong photos end a “find” task."
    )
    pass_mark = models.FloatField(
        default=0.8,
        validators=[MinValueValidator(0.01), MaxValueValidator(1)],
        help_text="A “collect” task is a success if both precision and recall reach this.",
    )
    ask_ease = models.BooleanField("ease rating", default=True, help_text="One question after each task.")
    ask_sus = models.BooleanField("System Usability Scale", default=True, help_text="Ten after each condition.")
    ask_preference = models.BooleanField("preference", default=True, help_text="At the end, within subjects only.")
    closing_text = models.TextField(blank=True, help_text="Thanks or a debriefing, for the last page.")
    completion_code = models.CharField(max_length=100, blank=True, help_text="Empty: everyone gets their own.")
    completion_url = models.CharField(
        "completion address",
        max_length=500,
        blank=True,
        validators=[URLValidator(["http", "https"])],
        help_text="Where to send those who finish. {code} in it becomes the completion code.",
    )
    arrivals = models.PositiveIntegerField(default=0, editable=False)
    withdrawals = models.PositiveIntegerField(default=0, editable=False)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name_plural = "studies"

    def __str__(self) -> str:
        return self.title

    @property
    def is_open(self) -> bool:
        return self.status == self.Status.OPEN

    @property
    def is_within(self) -> bool:
        return self.design == self.Design.WITHIN

    @property
    def is_fixed(self) -> bool:
        """Whether it is too late to change conditions, tasks and questions."""
        return self.is_open or self.participants.filter(mode="real").exists()

    def locked(self) -> "Study":
        """Read the study afresh, and make others who do so wait until the caller's transaction ends."""
        return Study.objects.select_for_update(no_key=True).get(pk=self.pk)


class Condition(models.Model):
    study = models.ForeignKey(Study, models.CASCADE, related_name="conditions")
    name = models.CharField(max_length=60, help_text="For the results. Participants never see it.")
    search = models.BooleanField("keyword search", default=False)
    cloud = models.BooleanField("tag cloud", default=False)
    facets = models.CharField(max_length=10, choices=METHODS, blank=True)
    directory = models.CharField(max_length=10, choices=METHODS, blank=True)
    settings = models.TextField(blank=True, help_text="One a line, such as facets.overlap = 0.1")
    description = models.TextField(blank=True, help_text="What participants are told. Empty: a neutral sentence.")

    class Meta:
        ordering = ["pk"]
        unique_together = [("study", "name")]

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        from studies.design.conditions import check_settings

        if not (self.search or self.cloud or self.facets or self.directory):
            raise ValidationError("A condition needs a search, a cloud, facets or a directory.")
        with blamed_on("settings"):
            check_settings(self.settings)


class Task(models.Model):
    class Kind(models.TextChoices):
        FIND = "find", "Find this photo"
        COLLECT = "collect", "Collect all that fit"
        EXPLORE = "explore", "Explore freely"

    study = models.ForeignKey(Study, models.CASCADE, related_name="tasks")
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.FIND)
    task_set = models.PositiveSmallIntegerField(
        "set",
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(MOST_TASK_SETS)],
        help_text="Within subjects, each condition gets one set. Empty: under every condition.",
    )
    instructions = models.TextField(blank=True, help_text="What participants are asked. A “find” task needs none.")
    photo = models.BigIntegerField(null=True, blank=True, help_text="To find: paste the address of the photo’s page.")
    query = models.TextField(blank=True, help_text="To collect: paste the address of the page with the right photos.")
    practice = models.BooleanField(default=False, help_text="Comes first, and is left out of the results.")
    time_limit = models.PositiveIntegerField(
        null=True, blank=True, validators=[MinValueValidator(1), MaxValueValidator(86_400)], help_text="In seconds."
    )
    may_give_up = models.BooleanField(default=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.get_kind_display()

    def clean(self) -> None:
        if (self.kind == self.Kind.FIND) != (self.photo is not None):
            raise ValidationError({"photo": "A “find” task needs a photo, and no other kind takes one."})
        with blamed_on("query"):
            if (self.kind == self.Kind.COLLECT) != Query.parse(self.query).is_filtered:
                raise Refused("A “collect” task needs a query, such as tag=italy, and no other kind takes one.")
        if self.kind != self.Kind.FIND and not self.instructions:
            raise ValidationError({"instructions": "Say what participants are to do."})

    @property
    def wording(self) -> str:
        return self.instructions or "Find this photo."


class Cue(models.Model):
    """A copy of a remote photo to be found, made in the researcher's browser. Its own address would give it away."""

    task = models.OneToOneField(Task, models.CASCADE, related_name="cue")
    photo = models.BigIntegerField()
    jpeg = models.BinaryField()

    def __str__(self) -> str:
        return f"picture for task {self.task_id}"


class Question(models.Model):
    class Moment(models.TextChoices):
        START = "start", "Before the tasks"
        TASK = "task", "After each task"
        CONDITION = "condition", "After each condition"
        END = "end", "At the end"

    class Kind(models.TextChoices):
        SCALE = "scale", "Rating scale"
        CHOICE = "choice", "One of several"
        NUMBER = "number", "A number"
        TEXT = "text", "Free text"

    study = models.ForeignKey(Study, models.CASCADE, related_name="questions")
    name = models.CharField(
        max_length=40,
        validators=[RegexValidator(r"\A[a-z][a-z0-9_]*\Z", "Use small letters, digits and underscores.")],
        help_text="For the results and files, such as age.",
    )
    moment = models.CharField("when", max_length=10, choices=Moment, default=Moment.END)
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.SCALE)
    text = models.TextField()
    options = models.TextField(
        blank=True, help_text="One a line. A scale’s points count from 1; empty: five, to agree."
    )
    required = models.BooleanField(default=True)

    class Meta:
        ordering = ["pk"]
        unique_together = [("study", "name")]

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        if RESERVED_NAMES.fullmatch(self.name):
            raise ValidationError({"name": "A built-in question or measure has this name."})
        if len(self.labels) == 1 or (self.kind == self.Kind.CHOICE and not self.labels):
            raise ValidationError({"options": "Give at least two options, one a line."})

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(filter(None, map(str.strip, self.options.splitlines())))


class Consent(models.Model):
    """A wording that somebody has agreed to. It never changes."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="consents")
    version = models.PositiveIntegerField()
    text = models.TextField()
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["version"]
        unique_together = [("study", "version")]

    def __str__(self) -> str:
        return f"version {self.version}"
