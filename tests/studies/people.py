"""A participant with a browser that runs no JavaScript."""

from datetime import timedelta

from django.db.models import F
from django.test import Client

from studies.models import Event, Participant, Trial
from studies.pilot.visitor import Page


class Person:
    def __init__(self, study):
        self.study, self.home = study, f"/study/{study.slug}/"
        self.client, self.page = Client(enforce_csrf_checks=True), Page("/", "")

    def get(self, address, **options):
        return self._see(
            self.client.get(address, follow=True, HTTP_REFERER=f"http://testserver{self.page.address}", **options)
        )

    def send(self, form, **fields):
        """Send a form, given as its id on the present page or as read from an earlier one."""
        address, hidden = self.page.form(form) if isinstance(form, str) else form
        return self._see(self.client.post(address, hidden | fields, follow=True))

    def agree(self, link=""):
        self.get(link or self.home)
        self.send("study-step")
        return self

    def to_task(self):
        """Press on, giving the first answer to every question, until a task runs or the study is over."""
        while self.page.form("study-step"):
            self.send("study-step", **{each["name"]: "1" for each in self.page.having("type", "radio")})
        return self

    def finish(self):
        while self.to_task().page.form("study-act"):
            self.send("study-act", stop="done" if self.page.having("value", "done") else "give_up")
        return self

    def report(self, **fields):
        address, hidden = f"{self.home}report/", {"csrfmiddlewaretoken": self.client.cookies["csrftoken"].value}
        return self.client.post(address, hidden | {"trial": 1} | fields)

    def wait(self, seconds):
        """Let time pass, by moving the past back."""
        Trial.objects.filter(participant=self.row).update(started=F("started") - timedelta(seconds=seconds))
        Event.objects.filter(trial__participant=self.row).update(at=F("at") - timedelta(seconds=seconds))

    @property
    def key(self):
        return self.page.having("id", "study-bar")[0]["data-key"]

    @property
    def row(self):
        return Participant.objects.get(token=self.client.cookies["facetry_participant"].value)

    def trial(self, position=1):
        return self.row.trials.get(position=position)

    def events(self, *fields):
        return list(self.trial().events.order_by("at", "pk").values_list(*fields, flat=len(fields) == 1))

    def _see(self, response):
        self.response, self.text = response, "" if response.streaming else response.content.decode(errors="replace")
        self.page = Page(response.wsgi_request.get_full_path(), self.text)
        return response
