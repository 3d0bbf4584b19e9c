"""One simulated participant, who uses only the links, fields and buttons on the page before them."""

import random
from collections.abc import Callable
from urllib.parse import urlencode

from collection.errors import Refused
from collection.text import tag_key
from studies.models import Task
from studies.pilot.goals import Goal
from studies.pilot.visitor import Link, Page, Visitor

PATIENCE, EXPLORING = 12, 4  # moves
MOST_MOVES = 2000
SLIP, OVERSIGHT, MISTAKE = 0.1, 0.1, 0.003  # chances: of a stray click, of missing a right photo, of taking a wrong one


class Walker:
    def __init__(self, seed: str, goal_in: Callable[[str, int], Goal]) -> None:
        """`goal_in` gives the goal for a participant's token and a trial's position."""
        self.random, self.goal_in, self.visitor = random.Random(seed), goal_in, Visitor()
        self.token = ""
        self.actions = 0  # pages loaded and photos chosen in trials: each must leave an event

    def take_part(self, link: str) -> None:
        self.visitor.open(link)
        while form := self.page.form("study-step") or self.page.form("study-act"):
            if self.page.having("id", "study-bar"):
                self._do_task(self.goal_in(self.token, int(form[1]["trial"])))
            else:
                self.token = form[1].get("token", self.token)
                self._open(form[0], form[1] | self._answers())

    @property
    def page(self) -> Page:
        return self.visitor.page

    def _open(self, address: str, fields: dict[str, str] | None = None) -> None:
        self.actions += bool(self.visitor.open(address, fields).having("id", "study-bar"))

    def _answers(self) -> dict[str, str]:
        asked = [each for each in self.page.controls if each.get("name", "").startswith("answer-")]
        made_up = {"number": str(self.random.randint(18, 70)), "": "Simulated answer."}
        shuffled = self.random.sample(asked, len(asked))
        return {each["name"]: each.get("value") or made_up[each.get("type", "")] for each in shuffled}

    def _do_task(self, goal: Goal) -> None:
        trail: list[str] = []
        tried: set[str] = set()
        patience = EXPLORING if goal.kind == Task.Kind.EXPLORE else PATIENCE
        ending = "give_up" if goal.kind == Task.Kind.FIND else "done"
        for moves in range(MOST_MOVES):
            tried.add(self.page.address)
            is_weary = moves >= patience
            if self._look_at_photos(goal, tried, guessing=is_weary and not self.page.having("value", ending)):
                return
            is_satisfied = goal.kind == Task.Kind.COLLECT and goal.photos <= tried
            if (is_weary or is_satisfied) and self.page.having("value", ending):
                self._act({"stop": ending})
                return
            self._move(goal, trail, tried)
            if not self.page.having("id", "study-bar"):
                return
        raise Refused("A simulated participant could not end a task. Give it a time limit, or allow giving up.")

    def _look_at_photos(self, goal: Goal, tried: set[str], guessing: bool) -> bool:
        """Choose among the photos on the page, and tell whether that ended the trial."""
        for ref in [button["value"] for button in self.page.having("name", "choose") if button["value"] not in tried]:
            chance = 1 if guessing else 1 - OVERSIGHT if ref in goal.photos else MISTAKE
            if self.random.random() < chance:
                tried.add(ref)
                self.actions += 1
                if self._act({"choose": ref}):
                    return True
        return False

    def _act(self, fields: dict[str, str]) -> bool:
        address, hidden = self.page.form("study-act") or ("", {})
        if onward := self.visitor.send(address, hidden | fields, accept="application/json").json().get("go"):
            self._open(onward)
        return bool(onward)

    def _move(self, goal: Goal, trail: list[str], tried: set[str]) -> None:
        fresh = [link for link in self.page.links if link.address not in tried]
        named = [link for link in fresh if link.label and 'class="tile' not in link.attributes]
        stray = self.random.choice(named).address if named else ""
        here, onward = self.page.address, self._promising(goal, named, tried)
        if stray and (goal.kind == Task.Kind.EXPLORE or self.random.random() < SLIP):
            self._open(stray)
            if goal.kind != Task.Kind.EXPLORE:
                self._go_back(here)
        elif onward := onward or next((link.address for link in fresh if 'rel="next"' in link.attributes), ""):
            trail.append(here)
            tried.add(onward)
            self._open(onward)
        elif trail:
            self._go_back(trail.pop())
        else:
            self._open(stray or here)

    def _promising(self, goal: Goal, links: list[Link], tried: set[str]) -> str:
        """Return a link to a category above the goal or to one of its words, or else a search for such a word."""
        for wanted in (goal.categories, goal.words):
            if fitting := [link for link in links if tag_key(link.label) in wanted]:
                return self.random.choice(fitting).address
        if form := self.page.form("search"):
            words = self.random.sample(goal.words, min(self.random.randint(1, 2), len(goal.words)))
            search = f"{form[0]}?{urlencode({'q': ' '.join(words)})}"
            return "" if search in tried else search
        return ""

    def _go_back(self, address: str) -> None:
        """Load the page again and report it, as a browser does."""
        self._open(address)
        if (form := self.page.form("study-act")) and (bar := self.page.having("id", "study-bar")):
            self.visitor.send(bar[0]["data-report"], form[1] | {"key": bar[0]["data-key"], "kind": "back"})
