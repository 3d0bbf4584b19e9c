import json
from contextlib import suppress
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from collection.errors import Refused
from collection.records import Record
from facets.evaluation import key as key_module
from facets.evaluation.key import parse_key, read_key
from facets.evaluation.report import table
from facets.evaluation.scores import Score, precision, recall, score_facet

DOCUMENT = {
    "dimensions": {"Places": ["Italy", "italia", "france", "New York", "spain"], "Years": [2008, 2009, 2010, 2011]},
    "synonyms": [["italy", "italia"]],
}
KEY = parse_key(json.dumps(DOCUMENT).encode())
RELEVANT = {"Places": {"italy", "france", "newyork", "spain"}, "Years": {"2008", "2009"}}


@pytest.mark.parametrize(
    ("values", "score"),
    [
        ([["italy"], ["newyork"], ["2008"], ["robert"]], Score(2, 4, 0.5)),
        ([["italy"], ["italia"], ["france"]], Score(2, 3, 0.5)),
        ([["italy", "italia", "italien"], ["france"]], Score(2, 2, 0.5)),
        ([["italy", "spain"], ["france"]], Score(0, 2, 0)),
        ([["2008"], ["2010"], ["2011"]], Score(3, 3, 0.5)),
        ([["italy"], ["robert"]], Score(0, 2, 0)),
        ([], Score(0, 0, 0)),
    ],
)
def test_a_facet_is_scored_by_its_commonest_dimension(values, score):
    assert score_facet(values, RELEVANT, KEY) == score


def test_precision_pools_values_and_recall_averages_subsets():
    scores = [Score(12, 14, 1.0), Score(0, 2, 0.0)]
    assert (precision(scores), recall(scores), precision([Score(0, 0, 0)])) == (0.75, 0.5, 0)


def test_a_tag_stays_text_in_the_table():
    assert "| a\\|b[2J " in table(["a|b\x1b[2J"], {"Default": [Score(2, 3, 1)]})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_key_is_read_as_editors_save_it(tmp_path, encoding):
    (path := tmp_path / "key.json").write_text('{"dimensions":\r\n{"Pays": ["España"]}}', encoding=encoding)
    assert read_key(path).dimensions("españa") == {"Pays"}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "line 1, column 1 is not JSON"),
        (b'{"dimensions":\n {"a": ["b",]}}', "line 2"),
        (b"[]", 'no "dimensions"'),
        (b'{"dimensions": {"Years": "2008"}}', "“Years” is not a list of tags"),
        (b'{"dimensions": {"a": ["b"], "a": ["c"]}}', "“a” is named twice"),
        (b'{"dimensions": {"a": ["b"]}, "synonyms": ["b", "c"]}', "group 1 of the synonyms"),
        (b'{"dimensions": {"a": ["b"]}, "synonyms": {"b": "c"}}', "not a list of lists"),
        (b'{"dimensions": {"a": ["Espa\xf1a"]}}', "not UTF-8"),
        pytest.param(b"[" * 200_000, "nested too deeply", id="deep"),
        pytest.param(b" " * 1_000_001, "at most 1 MB", id="large"),
    ],
)
def test_a_bad_key_is_refused_by_file_and_cause(tmp_path, monkeypatch, content, cause):
    monkeypatch.setattr(key_module, "LARGEST_KEY", 1_000_000)
    (path := tmp_path / "key.json").write_bytes(content)
    with pytest.raises(Refused, match=rf"key\.json: .*{cause}"):
        read_key(path)


JSON = st.recursive(
    st.none() | st.integers() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner, max_size=3),
    max_leaves=8,
)


@given(JSON, JSON)
def test_any_json_is_a_key_or_refused(dimensions, synonyms):
    with suppress(Refused):
        key = parse_key(json.dumps({"dimensions": dimensions, "synonyms": synonyms}).encode())
        assert all(found <= set(dimensions) for found in key.by_spelling.values())


@pytest.fixture
def evaluate(data_folder, tmp_path):
    def evaluate(*arguments, key=DOCUMENT):
        (path := tmp_path / "key.json").write_text(json.dumps(key))
        call_command("evaluate_facets", path, *arguments, stdout=(output := StringIO()))
        lines = [line.strip("|").split("|") for line in output.getvalue().splitlines() if line.startswith("|")]
        return {cells[0].strip(): [cell.strip() for cell in cells[1:]] for cells in lines}

    return evaluate


@pytest.fixture
def churches(publish):
    """Four years split the churches, but one tag on 95% of them wins wherever costs have no ceiling."""
    photos = [["church", str(2008 + number % 4), *["old"] * (number < 114)] for number in range(120)]
    photos[0].append("2009")
    for tags in photos[114:]:
        del tags[1]
    photos += [["bridge"]] * 130
    publish([Record(str(n), tags, owner=f"user{n % 31}") for n, tags in enumerate(photos)], "browse")


def test_the_command_gives_table_2_and_figure_8(churches, evaluate, data_folder):
    rows = evaluate("--tag", "Church", "--set", "excluded=2011")
    assert rows["Subset"] == [
        "Number of occurrences",
        "Uniformly",
        "Capped",
        "Logistic",
        "Logistic with cutoff",
        "Default",
    ]
    assert rows["church"] == ["0/1", "3/3", "3/3", "0/1", "3/3", "3/3"]
    assert rows["Precision"] == rows["Recall"] == ["0.00", "1.00", "1.00", "0.00", "1.00", "1.00"]
    assert Image.open(data_folder / "facet-evaluation.png").width > 1000


def test_by_default_the_subsets_are_the_most_used_tags(churches, evaluate, tmp_path):
    assert list(evaluate("--top", "2", "--plot", tmp_path / "figure.svg"))[2:4] == ["bridge", "church"]
    assert "<svg" in (tmp_path / "figure.svg").read_text()


def test_what_cannot_be_evaluated_is_refused(churches, evaluate, tmp_path):
    for arguments, cause in [
        (["--tag", "chruch"], "no photo has the tag “chruch”"),
        (["--top", "0"], "at least 1"),
        (["--set", "overlap"], "NAME=VALUE"),
        (["--set", "overlap=2"], "from 0 to 1"),
        (["--plot", "figure.gif"], "must end in"),
        (["--plot", tmp_path / "missing" / "figure.svg"], "No such file"),
    ]:
        with pytest.raises(CommandError, match=cause):
            evaluate(*arguments)
    with pytest.raises(CommandError, match="another collection"):
        evaluate(key={"dimensions": {"Genres": ["rock", "jazz"]}})
    with pytest.raises(CommandError, match=r"absent\.json: No such file"):
        call_command("evaluate_facets", tmp_path / "absent.json")


def test_an_empty_collection_is_refused(evaluate):
    with pytest.raises(CommandError, match="no photos"):
        evaluate()
