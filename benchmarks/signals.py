"""Score the default facets with each signal taken away, and the suggested merges, by ../shared/checks."""

import json
import sys
import zlib
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from importlib import import_module
from itertools import chain, combinations
from typing import Any
from unittest.mock import patch

import numpy as np

from benchmarks.facets import mine, word_vectors
from benchmarks.report import print_table
from benchmarks.workspace import PROJECT, REAL, TITLES, available, collection_file, collection_records
from collection.index.build import index_from_records
from collection.index.store import read_only
from collection.index.view import Index
from collection.query import Query
from collection.rulebook import RuleBook
from facets.meaning.build import Reading, no_vectors, work_out_meanings
from facets.meaning.gazetteer import gather_gazetteer
from facets.meaning.lexicon import Lexicon
from facets.meaning.model import Meanings, Stage
from facets.meaning.senses import Source
from facets.meaning.spelling import squash
from facets.mining.curation import Curation
from facets.suggestions.queue import suggest

PAGES = 40


def without(*sources: Source) -> Callable[[Reading], None]:
    def change(reading: Reading) -> None:
        reading.proposals = [[sense for sense in each if sense.source not in sources] for each in reading.proposals]

    return change


def without_company(reading: Reading) -> None:
    usage = reading.usage
    reading.usage = replace(usage, contexts=0 * usage.contexts, shares=0 * usage.shares)


def with_half_the_words(reading: Reading) -> None:
    """Stand in for a collection whose words the catalogue's author never saw."""

    def kept(concept: str) -> bool:
        return zlib.crc32(concept.encode()) % 2 == 0

    whole = reading.catalogue
    senses = {form: [sense for sense in each if kept(sense.concept)] for form, each in whole.senses.items()}
    examples = {title: [word for word in words if kept(squash(word))] for title, words in whole.examples.items()}
    reading.catalogue = replace(
        whole, senses=senses, examples={title: words for title, words in examples.items() if words}
    )
    lexicon = Lexicon(reading.catalogue, gather_gazetteer(), reading.usage.keys, reading.forms)
    reading.proposals = list(map(lexicon.senses, reading.usage.keys, reading.forms))


TRIALS: dict[str, tuple[Callable[[Reading], None], bool]] = {
    "Everything": (without(), True),
    "No language model": (without(), False),
    "No gazetteer": (without(Source.GAZETTEER), True),
    "No patterns, phrases or proper names": (without(Source.PATTERN, Source.PHRASE, Source.NAME), True),
    "No co-occurrence": (without_company, True),
    "Half of the catalogue": (with_half_the_words, True),
    "Half of the catalogue, no language model": (with_half_the_words, False),
    "Discovered kinds alone": (without(*Source), True),
    "Discovered kinds alone, no language model": (without(*Source), False),
}


def tried_meanings(name: str) -> Iterator[tuple[str, Index, Meanings]]:
    index, vectors = index_from_records(collection_records(name)), word_vectors()
    for trial, (change, with_model) in TRIALS.items():
        reading = Reading(index, RuleBook(), gather_gazetteer())
        change(reading)
        vectors.learn(reading.words)
        yield trial, index, read_only(reading.meanings(vectors.of if with_model else no_vectors, Stage.COMPLETE))


def meanings_by_owners(name: str) -> Iterator[tuple[str, Index, Meanings]]:
    """Take the same photos as if one person had tagged them all, and as if nobody were named."""
    for trial, owner in {"One owner": "me", "No owner": ""}.items():
        index = index_from_records(replace(record, owner=owner) for record in collection_records(name))
        yield trial, index, work_out_meanings(index, vectors=word_vectors())


def api_reply(curation: Curation, address: str) -> dict[str, Any]:
    """Answer the scorer as /api/browse/ would."""
    query, index = Query.parse(address.partition("?")[2]), curation.index

    def value(names: list[str], count: int) -> dict[str, Any]:
        return {"tag": names[0], "variants": names[1:], "count": count, "query": query.narrowed_address(names)}

    facets = [
        {"values": [value([index.tag_names[tag] for tag in each.tags], each.count) for each in facet.values]}
        for facet in mine(curation, query)
    ]
    return {"count": index.select(query).count, "facets": facets}


def steadiness(curation: Curation) -> float:
    """Return the share of pairs of facets that keep their order, of those still there after a click."""
    index, kept = curation.index, []
    for tag in np.argsort(-index.tag_users, kind="stable")[:PAGES].tolist():
        query = Query(clauses=((index.tag_keys[tag],),))
        facets = mine(curation, query)
        for clicked in facets:
            onward = query.with_clause_at(1, [index.tag_keys[tag] for tag in clicked.values[0].tags])
            places = {facet.title: place for place, facet in enumerate(mine(curation, onward))}
            staying = [places[facet.title] for facet in facets if facet.title in places]
            kept += [one < other for one, other in combinations(staying, 2)]
    return sum(kept) / max(len(kept), 1)


def variant_figures(index: Index, meanings: Meanings, key: Any, groups: int) -> list[str]:
    queue, keys = suggest(index, meanings, RuleBook()), index.tag_keys
    merges = queue[queue.merging]
    pairs = zip(merges.tags.tolist(), merges.heads.tolist(), merges.confident.tolist(), strict=True)
    judged = [
        (key.meaning(keys[tag]), key.meaning(keys[head]), confident)
        for tag, head, confident in pairs
        if key.dimensions(keys[tag]) and key.dimensions(keys[head])
    ]
    sure = [one == other for one, other, is_sure in judged if is_sure]
    return [f"{sum(sure)} of {len(sure)}", f"{len({one for one, other, _ in judged if one == other})} of {groups}"]


def main() -> None:
    if not all(map(available, REAL)):
        sys.exit("The real collections and their checks are not in ../shared.")
    sys.path.append(str(PROJECT.parent / "shared" / "checks"))
    scorer, reference = import_module("facet_quality"), import_module("reference")
    for name in REAL:
        photos, rows = collection_file(name), []
        key_file = photos.with_name(photos.name.replace("jsonl.gz", "key.json"))
        collection, key = reference.Collection(photos), reference.Key(key_file)
        for trial, index, meanings in chain(tried_meanings(name), meanings_by_owners(name)):
            curation = Curation(index, meanings, RuleBook())
            with patch.object(scorer, "get_json", partial(api_reply, curation)):
                figures = scorer.score("", None, collection, key, False)
            rows.append([trial, *figures.values(), f"{steadiness(curation):.2f}"])
            if trial == "Everything" and (groups := len(json.loads(key_file.read_bytes())["synonyms"])):
                found = variant_figures(index, meanings, key, groups)
                print_table(["Confident merges that are right", "Groups found"], [found], f"{TITLES[name]}: variants")
        print_table(["Signals", *figures, "steadiness"], rows, TITLES[name])


if __name__ == "__main__":
    main()
