import pytest

from collection.errors import Refused
from collection.sources.reading import Scan
from tests.collection.inputs import jsonl, put, read

GOOD = '{"id": "1", "tags": ["a"]}\n'


def test_every_field_is_read(tmp_path):
    facts = {"title": "Pisa", "owner": "ana", "taken": "2010-08-14T18:23:36", "image": "https://example.org/42.jpg"}
    facts |= {"page": "https://example.org/42", "license": "CC BY 2.0", "width": 4, "height": 3, "source": "trip"}
    row = {"id": 42, "tags": ["pisa", "tower"], "taggers": {"Pisa": ["ben", "eve"]}, **facts}
    photo = read(jsonl(tmp_path / "a.jsonl", *[{"id": n + 100, "tags": []} for n in range(1100)], row))["42"]
    assert {name: getattr(photo, name) for name in facts} == facts
    assert (photo.spellings, photo.taggers) == (["Pisa", "Pisa", "tower"], ["ben", "eve", "ana"])


def test_other_programs_keys_help_where_they_fit_and_never_harm(tmp_path):
    row = {"id": 1, "tags": ["a"], "name": "Pisa", "user": "ana", "author": {"id": 7}, "date": "long ago", "views": 5}
    assert read(jsonl(tmp_path / "a.jsonl", row))["1"][2:5] == ("Pisa", "ana", "")


def test_numbers_stay_as_they_were_written(tmp_path):
    path = put(tmp_path / "a.jsonl", '{"id": 123456789012345678901234, "tags": [2012, 2.50, "007"]}')
    assert read(path)["123456789012345678901234"].spellings == ["007", "2.50", "2012"]


def test_spellings_of_one_tag_are_one_tagging(tmp_path):
    path = jsonl(tmp_path / "a.jsonl", {"id": "1", "tags": [" Old   Town ", "old town", "", "C", "C++"]})
    assert read(path)["1"].spellings == ["C", "C++", "Old Town"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"id": "2", "tags": ["a"', "not valid JSON"),
        (b"[1, 2]", "expected an object"),
        (b'{"tags": []}', "no id"),
        (b'{"id": "2"}', "'tags' must be a list"),
        (b'{"id": "2", "tags": "a, b"}', "'tags' must be a list"),
        (b'{"id": "2", "tags": [["a"]]}', "only texts"),
        (b'{"id": {}, "tags": []}', "'id' must be text"),
        (b'{"id": "2", "tags": [], "taken": "yesterday"}', "not a date"),
        (b'{"id": "2", "tags": [], "width": "wide"}', "not a number"),
        (b'{"id": "2", "tags": [], "taggers": {"a": "ana"}}', "list of users"),
        (b'{"id": "2", "tags": ["a\\u0000"]}', "NUL"),
        (b'{"id": "\\ud800", "tags": []}', "half of a character"),
        (b'{"id": "2", "tags": ["caf\xe9"]}', "--encoding"),
        (b'{"id": "2", "tags": ["' + b"a" * 501 + b'"]}', "longer than 500"),
        (b"[" * 100_000, "nested too deeply"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_line_is_named_with_file_and_cause(tmp_path, line, cause):
    with pytest.raises(Refused, match=f"^a.jsonl, line 3: .*{cause}"):
        read(put(tmp_path / "a.jsonl", GOOD.encode() + b"\n" + line + b"\n"))


@pytest.mark.parametrize("address", ["javascript:alert(1)", "data:text/html,x", "//example.org/a", "file:///a.jpg"])
def test_only_web_addresses_are_kept(tmp_path, address):
    path = jsonl(tmp_path / "a.jsonl", {"id": "1", "tags": [], "image": address, "page": address})
    photo = read(path, scan := Scan())["1"]
    assert (photo.image, photo.page, len(scan.warnings)) == ("", "", 2)


def test_picture_paths_must_lie_below_the_file(tmp_path):
    paths = {"a\\b.jpg": "a/b.jpg", "./c.jpg": "c.jpg", f"{tmp_path}/d.jpg": "d.jpg"}
    paths |= dict.fromkeys(["../e.jpg", "a/../../e.jpg", f"{tmp_path}/../e.jpg", f"{tmp_path}x/e.jpg", "C:\\e.jpg"], "")
    photos = read(jsonl(tmp_path / "a.jsonl", *({"id": path, "tags": [], "image": path} for path in paths)))
    assert {path: photo.image for path, photo in photos.items()} == paths
