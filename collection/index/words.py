"""Which texts hold which words, for search and completion."""

import re
from array import array
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count

import numpy as np

from collection.index.arrays import Numbers, Rows, Strings, offsets, pair_counts
from collection.text import fold

RUN = re.compile(r"[^\W_]+")
SENTENCE_MARKS = ",.;:!?\"'“”‘’()"
UNSPACED_SCRIPT = re.compile("[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")
# From this length a term is also found inside squashed words; shorter ones would find "art" in "party".
SHORTEST_INNER_TERM = 5


def words_of(text: str) -> list[str]:
    """Return the folded words, those with punctuation both whole (c++) and in parts (l'ete: l, ete)."""
    words = fold(text).split()
    return words + [run for word in words if not word.isalnum() for run in RUN.findall(word)]


def terms_of(search: str) -> set[str]:
    """Return a search's folded terms, without the commas and quotes that people type around them."""
    return {term.strip(SENTENCE_MARKS) or term for term in fold(search).split()}


@dataclass(frozen=True, eq=False)
class Words:
    vocabulary: Strings  # sorted
    texts: Rows  # for each word, the texts that hold it

    @classmethod
    def of(cls, texts: Iterable[str]) -> "Words":
        numbers: dict[str, int] = defaultdict(count().__next__)
        words, lengths = array("i"), array("i")
        for text in texts:
            own = words_of(text)
            words.extend(map(numbers.__getitem__, own))
            lengths.append(len(own))
        vocabulary = sorted(numbers)
        ranks = np.empty(len(numbers), np.int32)
        ranks[[numbers[word] for word in vocabulary]] = np.arange(len(numbers))
        by_text = Rows(offsets(np.array(lengths)), ranks[np.array(words)])
        matrix = pair_counts(by_text.items, by_text.row_of_items(), (len(numbers), len(lengths)))
        return cls(Strings.of(vocabulary), Rows.of(matrix))

    def matching(self, term: str) -> Numbers:
        """Return the words that a folded search term finds."""
        if len(term) >= SHORTEST_INNER_TERM or UNSPACED_SCRIPT.search(term):
            return self.vocabulary.containing(term)
        return self.vocabulary.starting_with(term)

    def texts_matching(self, term: str) -> Numbers:
        """Return the texts that a folded search term finds, some of them more than once."""
        return self.texts.take(self.matching(term)).items
