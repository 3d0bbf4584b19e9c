import json
import re
from xml.etree import ElementTree

import pytest

from collection.sample import town, write_sample
from collection.sample.canvas import motifs
from collection.sample.illustration import illustrate
from collection.sample.palette import ACCENTS
from collection.sample.scene import Scene

NOON = Scene("farmland", "summer", "sunshine", "afternoon")


def colours_of(svg):
    return [bytes.fromhex(colour) for colour in re.findall("#([0-9a-f]{6})", svg)]


def test_every_sample_picture_is_whole_inert_and_of_its_stated_size(tmp_path):
    photos = [json.loads(line) for line in write_sample(tmp_path, photos=600).read_text("utf-8").splitlines()]
    assert len(photos) == 600
    assert len({photo["width"] / photo["height"] for photo in photos}) >= 5
    for photo in photos:
        text = (tmp_path / photo["image"]).read_text("utf-8")
        svg = ElementTree.fromstring(text)
        assert (svg.get("width"), svg.get("height")) == (str(photo["width"]), str(photo["height"]))
        assert set(re.findall(r'(?:href="|url\()#(\w+)', text)) == {each.get("id") for each in svg.iter()} - {None}
        assert not re.search("script|style|http(?!://www.w3.org/2000/svg)", text)
        assert len(text) < 30_000


@pytest.mark.parametrize("district", town.DISTRICTS, ids=lambda district: district.name)
@pytest.mark.parametrize("kind", ["building", "animal", "vehicle", "flower", "tree"])
def test_a_picture_shows_what_its_scene_names(district, kind):
    for word in getattr(district, f"{kind}s"):
        svg = illustrate(NOON._replace(district=district.name, **{kind: word}), seed=1).svg
        assert max(motifs()[word], key=len) in svg


@pytest.mark.parametrize("colour", town.COLOURS)
def test_the_subject_has_its_tagged_colour(colour):
    assert ACCENTS[colour] in illustrate(NOON._replace(vehicle="tractor", colour=colour), seed=1).svg


def test_night_is_darker_than_day():
    day, night = (colours_of(illustrate(NOON._replace(hour=hour), seed=1).svg) for hour in ("afternoon", "night"))
    assert sum(map(sum, night)) / len(night) < 0.7 * sum(map(sum, day)) / len(day)


def test_black_and_white_has_no_colour():
    svg = illustrate(NOON._replace(building="barn", style="black and white"), seed=1).svg
    assert all(max(colour) - min(colour) < 6 for colour in colours_of(svg))


def test_a_panorama_is_wide():
    picture = illustrate(NOON._replace(style="panorama"), seed=1)
    assert picture.width > 2 * picture.height


def test_the_seed_chooses_the_composition():
    assert illustrate(NOON, seed=1) == illustrate(NOON, seed=1) != illustrate(NOON, seed=2)
