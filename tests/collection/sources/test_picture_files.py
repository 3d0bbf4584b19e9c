import json
import re
import zlib
from contextlib import suppress
from importlib.util import find_spec

import pytest
from hypothesis import given
from hypothesis import strategies as st

from collection.errors import Refused
from collection.sources import limits
from collection.sources.picture_files.metadata import read_metadata
from collection.sources.picture_files.opening import open_raster
from collection.sources.reading import Scan
from tests.collection.inputs import exif, picture, picture_bytes, put, raw_bytes, read, xmp

SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="1in" height="48"><metadata>{}</metadata></svg>'


def tags(folder, **options):
    return {name: photo.spellings for name, photo in read(folder, **options).items()}


def test_the_samples_agree_with_exiftool(shared):
    folder = shared / "photo-samples"
    expected = json.loads((folder / "expected.json").read_text())
    photos = read(folder, no_auto_tags=True)
    absent = {"made-sidecar.jpg.xmp"} | (set() if find_spec("pillow_heif") else {"made-xmp.heic"})
    assert set(photos) == set(expected) - absent
    for name, photo in photos.items():
        facts = expected[expected[name].get("sidecar", name)]
        parts = {part for path in facts["by_field"].get("lr_hierarchical", ()) for part in path.split("|")}
        assert set(photo.spellings) == set(facts["keywords"]) | parts, name
        assert (photo.title, photo.owner) == (facts["title"] or "", "; ".join(facts["creator"])), name
        digits = re.sub(r"\D", "", (facts["date_taken"] or "")[:19])
        assert re.sub(r"\D", "", photo.taken) == (digits and digits.ljust(14, "0")), name
        if not name.endswith(".svg"):
            with open_raster(folder / name) as image:
                assert (photo.width, photo.height) == image.size[:: -1 if facts["orientation"] == 6 else 1], name


def test_keywords_are_read_from_every_format_and_never_split(tmp_path):
    words = ["a; b", "a|b", "black, white"]
    picture(tmp_path / "a.jpg", words)
    picture(tmp_path / "a.webp", words, kind="WEBP")
    picture(tmp_path / "a.tif", kind="TIFF", tiffinfo={700: xmp(words)})
    put(tmp_path / "a.svg", SVG.format(xmp(words).decode()))
    png, late = picture_bytes(kind="PNG"), b"iTXtXML:com.adobe.xmp\0\1\0\0\0" + zlib.compress(xmp(words))
    chunk = (len(late) - 4).to_bytes(4) + late + zlib.crc32(late).to_bytes(4)
    put(tmp_path / "a.png", png[:-12] + chunk + png[-12:])
    assert tags(tmp_path) == {f"a.{kind}": words for kind in ("jpg", "webp", "tif", "svg", "png")}
    assert read(tmp_path)["a.svg"][8:10] == (96, 48)


def test_hierarchies_give_their_parts(tmp_path):
    picture(tmp_path / "a.jpg", xmp=xmp(["AC/DC"], ["Music|AC/DC", "darktable|format|jpg"]))
    assert tags(tmp_path) == {"a.jpg": ["AC/DC", "Music"]}


def test_year_camera_and_folders_are_tags_unless_turned_off(tmp_path):
    camera = exif("2012:06:01 21:30:00", make="NIKON CORPORATION", model="NIKON D90")
    picture(tmp_path / "Trips" / "Old Town" / "a.JPG", exif=camera)
    assert tags(tmp_path) == {"Trips/Old Town/a.JPG": ["2012", "NIKON D90", "Old Town", "Trips"]}
    assert tags(tmp_path, no_auto_tags=True) == {"Trips/Old Town/a.JPG": []}


def test_a_sidecar_replaces_embedded_keywords_if_it_has_the_field(tmp_path):
    for name in "abcde":
        picture(tmp_path / f"{name}.jpg", ["inside"])
    put(tmp_path / "a.jpg.xmp", xmp(["full name"]))
    put(tmp_path / "a.xmp", xmp(["stem"]))
    put(tmp_path / "b.XMP", xmp(["stem"]))
    put(tmp_path / "c.xmp", xmp([]))
    put(tmp_path / "d.xmp", xmp(title="Only a title"))
    put(tmp_path / "e.xmp", "<broken")
    found = tags(tmp_path, scan=(scan := Scan()))
    assert list(found.values()) == [["full name"], ["stem"], [], ["inside"], ["inside"]]
    assert [remark.examples for remark in scan.warnings.values()] == [["e.jpg"]]


def test_a_raw_file_is_read_by_its_preview_and_is_one_photo_with_its_jpeg(tmp_path):
    put(tmp_path / "alone.NEF", raw_bytes(model="D90", orientation=6))
    put(tmp_path / "pair.CR2", raw_bytes(artist="Ana"))
    put(tmp_path / "pair.CR2.xmp", xmp(["developed"]))
    picture(tmp_path / "pair.JPG")
    photos = read(tmp_path)
    assert list(photos) == ["alone.NEF", "pair.JPG"]
    assert (photos["alone.NEF"][8:10], photos["alone.NEF"].spellings) == ((80, 120), ["D90"])
    assert (photos["pair.JPG"].owner, photos["pair.JPG"].spellings) == ("Ana", ["developed"])


def test_damaged_and_oversized_files_are_skipped_and_listed(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "PIXELS", 10_000)
    picture(tmp_path / "good.jpg")
    picture(tmp_path / "huge.png", size=(200, 200), kind="PNG")
    put(tmp_path / "empty.jpg", b"")
    put(tmp_path / "text.jpg", b"not a picture")
    put(tmp_path / "bomb.svg", '<!DOCTYPE svg [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><svg>&b;</svg>')
    put(tmp_path / "outside.svg", f'<!DOCTYPE svg [<!ENTITY a SYSTEM "{tmp_path}/text.jpg">]><svg>&a;</svg>')
    put(tmp_path / "illustrator.svg", '<!DOCTYPE svg [<!ENTITY ns "http://www.w3.org/2000/svg">]><svg xmlns="&ns;"/>')
    for kind in ("jpeg", "png", "tiff", "webp"):
        put(tmp_path / f"half.{kind}", picture_bytes(kind=kind)[:-300])
    assert set(read(tmp_path, scan := Scan())) == {"good.jpg", "illustrator.svg"}
    assert sum(remark.count for remark in scan.skipped.values()) == 9


def test_links_never_lead_out_of_the_folder_nor_double_a_picture(tmp_path):
    folder, outside = tmp_path / "folder", picture(tmp_path / "elsewhere" / "secret.jpg", ["secret"])
    picture(folder / "a.jpg")
    (folder / "again.jpg").symlink_to("a.jpg")
    (folder / "out.jpg").symlink_to(outside)
    (folder / "a.xmp").symlink_to(put(tmp_path / "secret.xmp", xmp(["secret"])))
    (folder / "door").symlink_to(outside.parent)
    (folder / "loop.jpg").symlink_to("loop.jpg")
    assert tags(folder, scan=(scan := Scan())) == {"a.jpg": []}
    assert sum(remark.count for remark in scan.skipped.values()) == 5


def test_hidden_files_and_other_programs_thumbnails_are_not_photos(tmp_path):
    for path in ("a.jpg", "._a.jpg", ".trash/b.jpg", "@eaDir/a.jpg/c.jpg", "data/sample/d.jpg"):
        picture(tmp_path / path)
    put(tmp_path / "data" / "secret-key", "")
    assert list(read(tmp_path)) == ["a.jpg"]


FILES = {
    ".jpg": picture_bytes(["a"], exif=exif("2012:06:01 21:30:00", model="X")),
    ".png": picture_bytes(kind="PNG", exif=exif(model="X")),
    ".tif": picture_bytes(kind="TIFF", tiffinfo={700: xmp(["a"])}),
    ".nef": raw_bytes(model="X"),
    ".svg": SVG.format(xmp(["a"]).decode()).encode(),
}


@given(st.integers(0, 400), st.binary(min_size=1, max_size=8))
def test_damage_anywhere_gives_a_record_or_a_reason(tmp_path_factory, position, noise):
    for suffix, whole in FILES.items():
        path = put(tmp_path_factory.getbasetemp() / "noise", whole[:position] + noise + whole[position + len(noise) :])
        with suppress(Refused):
            assert read_metadata(path, suffix).record("1", "", [], auto_tags=True).fingerprint


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "TIFF", "WEBP"])
def test_the_size_is_that_of_the_upright_picture(tmp_path, kind):
    picture(tmp_path / f"a.{kind}", kind=kind, exif=exif(orientation=6))
    assert read(tmp_path)[f"a.{kind}"][8:10] == (32, 48)
