"""The built-in questions, and how SUS is scored."""

from collections.abc import Sequence
from dataclasses import dataclass

AGREEMENT = ("Strongly disagree", "Disagree", "Neither", "Agree", "Strongly agree")


@dataclass(frozen=True)
class Item:
    name: str
    text: str
    kind: str = "scale"
    labels: tuple[str, ...] = AGREEMENT
    required: bool = True
    values: tuple[str, ...] = ()  # what is stored for each label of a choice, if not the label


# The Single Ease Question (Sauro and Dumas, 2009).
EASE = Item("ease", "Overall, how difficult or easy was the task?", labels=("Very difficult", *[""] * 5, "Very easy"))

# The System Usability Scale (John Brooke, 1996; © Digital Equipment Corporation, 1986). Norms need this wording.
_SUS_STATEMENTS = (
    "I think that I would like to use this system frequently.",
    "I found the system unnecessarily complex.",
    "I thought the system was easy to use.",
    "I think that I would need the support of a technical person to be able to use this system.",
    "I found the various functions in this system were well integrated.",
    "I thought there was too much inconsistency in this system.",
    "I would imagine that most people would learn to use this system very quickly.",
    "I found the system very cumbersome to use.",
    "I felt very confident using the system.",
    "I needed to learn a lot of things before I could get going with this system.",
)
SUS = tuple(
    Item(f"sus{number}", text, labels=(AGREEMENT[0], "", "", "", AGREEMENT[-1]))
    for number, text in enumerate(_SUS_STATEMENTS, 1)
)
SUS_SCORE = "sus"
PREFERENCE, NO_PREFERENCE = "preference", "(none)"
PREFERENCE_TEXT = "Which version did you prefer?"


def sus_score(ratings: Sequence[float]) -> float:
    """Turn the ten ratings from 1 to 5 into a score from 0 to 100. Every second statement is a complaint."""
    return 2.5 * sum(5 - rating if place % 2 else rating - 1 for place, rating in enumerate(ratings))
