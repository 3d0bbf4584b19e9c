import numpy as np
import pytest

from collection.curation import add_rules
from collection.edition import current_edition
from collection.importing import import_records
from collection.query import Query
from collection.refresh import refresh
from collection.rulebook import Entry
from facets.meaning.embedding import ModelError, spaced
from facets.meaning.vectors import WordVectors
from facets.panel import meanings_notice, mine_facets
from tests.facets.tagged import Mined, holiday, photos

MODEL = "Xenova/all-MiniLM-L6-v2"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("words")
    try:
        WordVectors(MODEL, folder).learn(["cat"])
    except ModelError as error:
        pytest.skip(f"the language model cannot be had: {error}")
    return folder


def titles():
    edition = current_edition()
    return {facet.title for facet in mine_facets(edition, Query(), edition.index.everything, {})}


def test_a_squashed_tag_is_split_into_words_but_not_into_crumbs():
    costs = dict.fromkeys(("leaning", "tower", "of", "pisa", "lean", "ing", "ant", "her", "ion"), 8.0)
    assert spaced("leaningtowerofpisa", costs) == "leaning tower of pisa"
    assert spaced("antherion", costs) == "antherion"


def test_a_words_vector_does_not_depend_on_the_others(folder, tmp_path):
    alone, together = WordVectors(MODEL, tmp_path / "alone"), WordVectors(MODEL, tmp_path / "together")
    alone.learn(["harbour"])
    together.learn(["port", "a long phrase about 日本", "harbour", "algebra", "́"])
    harbour, port, algebra, unknown = together.of(["harbour", "port", "algebra", "unlearnt"])
    assert np.array_equal(alone.of(["harbour"])[0], harbour)
    assert harbour @ port > harbour @ algebra
    assert not unknown.any()


def test_words_are_kept_and_a_damaged_store_starts_afresh(folder, tmp_path):
    vectors = WordVectors(MODEL, tmp_path)
    vectors.learn(["port"])
    assert WordVectors(MODEL, tmp_path).missing(["port", "quay"]) == ["quay"]
    vectors.path.write_bytes(b"not a database" * 100)
    afresh = WordVectors(MODEL, tmp_path)
    afresh.learn(["port"])
    assert np.array_equal(afresh.of(["port"]), vectors.of(["port"]))


def test_the_model_extends_known_kinds_and_discovers_others(folder):
    learning = ("lifelong learning", "blended learning", "distance learning", "informal learning")
    quantum = ("quantum entanglement", "quantum teleportation", "qubits", "quantum decoherence")
    clothes = ("shirt", "jacket", "skirt", "sweater", "sweatshirt")
    mined = Mined(photos(300, learning, quantum) + photos(150, clothes), vectors=WordVectors(MODEL, folder))
    assert mined.kind("sweatshirt") == "Clothes"
    page = mined.page()
    assert set(page["Learning"]) == set(learning)
    assert any(title.endswith("…") and set(values) == set(quantum) for title, values in page.items())


def test_facets_are_shown_while_words_are_learnt_and_each_is_learnt_once(folder, data_folder, settings):
    settings.FACETRY_MODEL = MODEL
    import_records("test", holiday())
    meanwhile = []

    def look(step, done=0, total=None):
        if step.startswith("Learning"):
            meanwhile.append((meanings_notice(current_edition()), titles()))

    refresh("browse", progress=look)
    notice, shown = meanwhile[0]
    assert "still being worked out" in notice
    assert shown == titles() == {"Countries", "Colours", "Years"}
    assert meanings_notice(current_edition()) == ""

    meanwhile.clear()
    add_rules([Entry("merge", "spain", "france")], "ana")
    refresh("browse", progress=look)
    assert meanwhile == []


def test_without_its_model_the_site_runs_and_says_so(publish, settings, tmp_path, caplog):
    settings.FACETRY_MODEL = str(tmp_path)
    publish(holiday(), "browse")
    assert titles() == {"Countries", "Colours", "Years"}
    assert "could not be had" in meanings_notice(current_edition())
    assert str(tmp_path) in caplog.text
