"""Precision and recall of one facet. The paper took one cost function's output as the truth; here the key is."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from facets.evaluation.key import Key


@dataclass(frozen=True, slots=True)
class Score:
    right: int  # distinct meanings of the facet's commonest dimension; a lone one makes no dimension
    shown: int
    recall: float  # the share found of that dimension's meanings among the relevant tags


def meanings_by_dimension(tags: Iterable[str], key: Key) -> dict[str, set[str]]:
    meanings = defaultdict(set)
    for tag in tags:
        for dimension in key.dimensions(tag):
            meanings[dimension].add(key.meaning(tag))
    return dict(meanings)


def score_facet(values: Sequence[Sequence[str]], relevant: Mapping[str, set[str]], key: Key) -> Score:
    """Score values, each a tag with its variants. One whose variants differ in meaning is wrong."""
    sound = [tags[0] for tags in values if len({key.meaning(tag) for tag in tags if key.dimensions(tag)}) == 1]
    scores = [Score(0, len(values), 0.0)]
    for dimension, found in meanings_by_dimension(sound, key).items():
        if len(found) > 1:
            wanted = relevant.get(dimension, set())
            scores.append(Score(len(found), len(values), len(found & wanted) / max(len(wanted), 1)))
    return max(scores, key=lambda score: (score.right, score.recall))


def precision(scores: Sequence[Score]) -> float:
    return sum(score.right for score in scores) / max(sum(score.shown for score in scores), 1)


def recall(scores: Sequence[Score]) -> float:
    return fmean(score.recall for score in scores)
