"""Say in plain sentences why a tag is in a facet of a subset, or why it is not."""

from collections.abc import Iterator

import numpy as np

from facets.meaning.model import NO_KIND, Noise
from facets.meaning.senses import Source
from facets.mining.contests import Contest, hold_contests
from facets.mining.field import Bar, Field
from facets.mining.ranking import best_contests, spellings, title

NOISE = {
    Noise.PRIVATE: "only one person uses it",
    Noise.AWARD: "it is an award or a group",
    Noise.MACHINE: "a program wrote it",
    Noise.EMPTY: "it is an opinion, or true of any picture",
    Noise.FRAGMENT: "it is a piece of a phrase",
    Noise.EVERYWHERE: "it is on nearly every photo",
}
SOURCES = {
    Source.CURATOR: "a curator said so",
    Source.CATALOGUE: "the catalogue lists it there",
    Source.GAZETTEER: "it is such a name, and its use here agrees",
    Source.PATTERN: "it has the shape of one",
    Source.PHRASE: "its main word is of that kind",
    Source.NAME: "it is a proper name with a word of that kind in it",
    Source.MODEL: "it resembles the catalogue's words there",
    Source.DISCOVERY: "it resembles these tags in wording and in use",
}
BARS = {
    Bar.BANNED: "A rule or the setting for exclusions keeps it out.",
    Bar.USED: "It, or a tag that means much the same, is already part of this selection.",
    Bar.RARE: "It is on fewer photos here than the minimum appearance.",
    Bar.ONE_OWNER: "Only one of the many owners here uses it.",
    Bar.NEARLY_ALL: "It is on nearly all of these photos, so it would narrow nothing.",
}


def explain_tag(field: Field, tag: int) -> Iterator[str]:
    meanings = field.meanings
    if noise := meanings.noise[tag]:
        yield f"{_quoted(field, [tag])} is taken for noise: {NOISE[Noise(noise)]}. Setting its kind would let it in."
        return
    if (kind := meanings.kind_of.item(tag)) == NO_KIND:
        yield f"{_quoted(field, [tag])} is of no known kind and like too few other tags, so it competes for no facet."
        return
    (value,) = field.lineup.values_of([tag]).tolist()
    heading = title(field, kind, _heads(field, np.flatnonzero(field.lineup.kinds == kind)[:5].tolist()))
    yield f"{_quoted(field, [tag])} competes for “{heading}”, because {SOURCES[Source(meanings.source[tag])]}."
    visible = field.subset.index.tag_counts
    if variants := [other for other in field.lineup.members[value].tolist() if other != tag and visible[other]]:
        yield f"It forms one value with {_quoted(field, variants)}."

    if not field.counts[value]:
        sampled = field.tally.photos < field.subset.count
        yield f"It is on none of the {field.tally.photos:,} photos {'sampled here' if sampled else 'here'}."
    elif bar := field.bars[field.values.searchsorted(value)]:
        yield BARS[Bar(bar)]
    else:
        yield _in_contest(field, next(hold_contests(field, only=kind)), value)


def _in_contest(field: Field, contest: Contest, value: int) -> str:
    entrants, winners = contest.entrants.tolist(), contest.winners.tolist()
    if value in winners:
        if any(shown.kind == contest.kind for shown in best_contests(field)):
            return f"It is in that facet: it is among the {len(winners)} values that are worth most together."
        if len(winners) == 1:
            return "No other value of its kind can stand beside it here, and one value is not a facet."
        return "It wins a place, but the facet is not shown: others split these photos better."
    if value not in entrants:
        return "It is out: it is too rare here beside the other values of its kind."
    rivals = contest.entrants[contest.program.conflicts[entrants.index(value)]].tolist()
    if beaten_by := [rival for rival in rivals if rival in winners]:
        names = _quoted(field, _heads(field, beaten_by))
        return f"It is out: it shares too many photos, or its meaning, with {names}, and the facet is worth more so."
    return "It is out: it adds too little, after the cost of the photos that it shares with the values chosen."


def _heads(field: Field, values: list[int]) -> list[int]:
    return [tags[0] for tags in spellings(field, np.array(values, np.intp)) if tags]


def _quoted(field: Field, tags: list[int]) -> str:
    return ", ".join(f"“{field.subset.index.tag_names[tag]}”" for tag in tags)
