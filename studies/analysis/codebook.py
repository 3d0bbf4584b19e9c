"""Every column of the exported files: its name, its type and what it means."""

from collections.abc import Iterator

from studies.design.questionnaires import EASE, NO_PREFERENCE, PREFERENCE, PREFERENCE_TEXT, SUS, SUS_SCORE
from studies.models import Study
from studies.recording.actions import Action
from studies.taking.itinerary import item_of

ACTIONS = {
    Action.START: "the participant started the clock",
    Action.ARRIVE: "the trial's first page",
    Action.NARROW: "added a tag to the query",
    Action.ADD_OR: "widened a chosen tag with an alternative",
    Action.SWITCH: "replaced a chosen tag with another",
    Action.EXCLUDE: "excluded a tag",
    Action.REMOVE: "removed a filter, or all",
    Action.SEARCH: "searched for the words in label",
    Action.FILTER: "filtered by owner or date",
    Action.SORT: "changed the order",
    Action.PAGE: "turned to another page of results",
    Action.CATEGORY: "opened a category of the directory",
    Action.PHOTO: "opened a photo's page",
    Action.LINK: "followed any other link, such as the one back to the results",
    Action.BACK: "pressed the browser's Back",
    Action.FORWARD: "pressed the browser's Forward",
    Action.RELOAD: "loaded the same page again",
    Action.UNFOLD: "opened a folded facet or list",
    Action.FOLD: "closed one",
    Action.PICK: "picked the photo to find",
    Action.WRONG_PICK: "picked another",
    Action.SELECT: "collected a photo",
    Action.DESELECT: "put one back",
    Action.LIST: "loaded a list, such as the suggestions for the letters in label",
    Action.API: "called the JSON API",
    Action.REFUSED: "asked for what the condition or the site does not offer; label is the HTTP status",
    Action.HIDDEN: "from this moment the study was out of sight for hidden_ms",
    Action.END: "the trial ended; label is its outcome",
}

_WHO = {
    "participant": ("text", "P1, P2 and so on, in order of arrival; pilot-3 is simulated, preview-4 a researcher."),
    "mode": ("text", "real, pilot (simulated) or preview."),
}
_CONDITION = {"condition": ("text", "The condition's name.")}
_TRIAL = {"trial": ("integer", "The trial's position among the participant's, from 1.")}

COLUMNS: dict[str, dict[str, tuple[str, str]]] = {
    "participants": {
        **_WHO,
        "status": ("text", "finished, unfinished or excluded. By default the results count only the finished."),
        "exclusion_reason": ("text", "As the researcher gave it."),
        "place": ("integer", "Decides the orders. An excluded participant's is given out again."),
        "conditions": ("json", "The conditions, in the order given."),
        "task_sets": ("json", "The task sets, in the order given."),
        "consent_version": ("integer", "The wording agreed to; see consents.csv."),
        "consented": ("time", "When the participant agreed. All times are UTC, by the server's clock."),
        "finished": ("time", "When the last step was taken."),
    },
    "trials": {
        **_WHO,
        **_TRIAL,
        "block": ("integer", "The position of the trial's condition among the participant's, from 1."),
        **_CONDITION,
        "task": ("integer", "The task's position in study.json, from 1."),
        "task_set": ("integer", "Empty for a task given under every condition."),
        "kind": ("text", "find, collect or explore."),
        "practice": ("0 or 1", "Practice is left out of the results."),
        "analysed": ("0 or 1", "Not practice, not void, and by a participant who finished and is not excluded."),
        "outcome": (
            "text",
            "found, wrong, done, gave_up, timed_out, or void if its photos were hidden. Empty: running.",
        ),
        "success": ("0 or 1", "Found the photo, or collected with precision and recall at the pass mark or above."),
        "started": ("time", "When the participant pressed Start."),
        "ended": ("time", "At the latest, when the time limit ran out."),
        "seconds": ("number", "From start to end, hidden_seconds and server_seconds included."),
        "hidden_seconds": ("number", "With no tab of the study in sight, in stretches of a second or more."),
        "server_seconds": ("number", "The sum of the events' server_ms."),
        "clicks": ("integer", "Events other than start, arrive, reload, list, refused, hidden and end."),
        "backtracks": (
            "integer",
            "Clicks that were Back, removed a filter, or led to a page already seen in the trial.",
        ),
        "back_presses": ("integer", "Presses of the browser's Back."),
        "dead_ends": ("integer", "Clicks, other than Back, that led to a page with no results."),
        "wrong_picks": ("integer", "Different wrong photos picked."),
        "chosen": ("json", "The ids of the photos picked, or in the collection at the end."),
        "relevant": ("integer", "How many photos fit the query."),
        "precision": ("number", "The share of the collected photos that fit. Empty if none was collected."),
        "recall": ("number", "The share of the fitting photos that were collected."),
        "revision": ("integer", "The collection's revision at the start. It grows with every import and rule."),
        "settings_hash": ("text", "Of the condition, the settings in force, the word model and Facetry's version."),
    },
    "events": {
        **_WHO,
        **_TRIAL,
        **_CONDITION,
        "event": ("integer", "The event's position in the trial, from 1."),
        "at": ("time", "When the request reached the server."),
        "seconds": ("number", "Since the trial's start."),
        "action": ("text", "; ".join(f"{action}: {meaning}" for action, meaning in ACTIONS.items()) + "."),
        "label": ("text", "The tag, category or words that the action was about."),
        "group": (
            "text",
            "Where the click was, on the page before: a facet's title, Cloud, Photos, Related and so on.",
        ),
        "position": ("integer", "The clicked item's position in that group, from 1."),
        "photo": (
            "text",
            "The photo opened or chosen: its id, or source/id if there are several sources, or ref:N if it is gone.",
        ),
        "page": ("text", "What was loaded: browse, directory, photo, a list or a part of the API."),
        "address": ("text", "What was asked for or, for a choice of photo, the page on which it was made."),
        "query": ("text", "The query that the page answered, as in an address."),
        "count": ("integer", "How many photos fit that query or category."),
        "photos": ("json", "The ids of the photos on the page, in order."),
        "groups": ("json", "The facets, cloud or categories on the page: each title with its links, folded ones too."),
        "server_ms": ("number", "The time taken to make the page."),
        "hidden_ms": ("integer", "For a hidden event, how long it lasted."),
    },
    "answers": {
        **_WHO,
        "trial": ("integer", "The trial that the question was about, if any."),
        "condition": ("text", "The condition that the question was about, if any."),
        "question": ("text", "The question's name; see the rows of this codebook whose file is “question”."),
        "answer": ("text", "As given. An optional question that was skipped has no row."),
        "number": ("number", "A scale's point, from 1 and never reversed; a number given; or the SUS score."),
        "at": ("time", "When it was sent."),
    },
    "consents": {
        "version": ("integer", "From 1."),
        "first_used": ("time", "When somebody first agreed to it."),
        "text": ("text", "The whole wording, as shown."),
    },
}
HEADER = ("file", "column", "type", "description")


def codebook_rows(study: Study) -> Iterator[tuple[str, str, str, str]]:
    for file, columns in COLUMNS.items():
        yield from ((f"{file}.csv", name, kind, meaning) for name, (kind, meaning) in columns.items())
    for item in (*[EASE] * study.ask_ease, *SUS * study.ask_sus, *map(item_of, study.questions.all())):
        points = "; ".join(f"{point} = {label}" for point, label in enumerate(item.labels, 1) if label)
        options = points if item.kind == "scale" else "; ".join(item.labels)
        yield "question", item.name, item.kind, f"{item.text} ({options})" if options else item.text
    if study.ask_sus:
        yield "question", SUS_SCORE, "number", "The System Usability Scale's score, from 0 to 100, of sus1 to sus10."
    if study.ask_preference and study.is_within:
        yield "question", PREFERENCE, "choice", f"{PREFERENCE_TEXT} A condition's name, or {NO_PREFERENCE}."
