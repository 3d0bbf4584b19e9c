import bz2
import json
import zipfile

import pytest

from collection.errors import Refused
from collection.sources.reading import Scan
from tests.collection.flickr_export import write_export
from tests.collection.inputs import picture, put, read


def yfcc_line(photo_id, video="0", taken="2012-02-16 09:56:37.0"):
    cells = [photo_id, "12@N00", "Zo%C3%AB+M", taken, "1329", "Canon", 'A+"quote', "", "old+town,man%2C+old,c%2B%2B"]
    cells += ["", "", "", "", "http://example.org/page", "http://example.org/1.jpg", "Attribution License"]
    return [*cells, "", "1", "2", "ab", "cd", "jpg", video]


@pytest.mark.parametrize("long_layout", [False, True])
def test_both_layouts_of_yfcc100m_are_read(tmp_path, long_layout):
    lines = [yfcc_line("11"), yfcc_line("12", video="1"), yfcc_line("13", taken="null")]
    if long_layout:
        lines = [[str(number), line[0], "0fa3", *line[1:]] for number, line in enumerate(lines)]
    text = "".join("\t".join(line) + "\n" for line in lines)
    photos = read(put(tmp_path / "yfcc100m_dataset-0.bz2", bz2.compress(text.encode())), scan := Scan())
    assert list(photos) == ["11", "13"]
    assert photos["11"][2:6] == ('A "quote', "Zoë M", "2012-02-16T09:56:37", "http://example.org/1.jpg")
    assert photos["11"].spellings == ["c++", "man, old", "old town"]
    assert (photos["13"].taken, scan.skipped["a video"].examples) == ("", ["line 2"])
    with pytest.raises(Refused, match="line 4: 2 columns"):
        read(put(tmp_path / "cut", text + "14\t12@N00"))


@pytest.mark.parametrize("unpacked", [False, True])
def test_an_account_export_gives_its_public_photos(tmp_path, unpacked):
    write_export(tmp_path)
    for archive in tmp_path.glob("*.zip") if unpacked else ():
        with zipfile.ZipFile(archive) as opened:
            opened.extractall(archive.with_suffix(""))
        archive.unlink()
    photos = read(tmp_path, scan := Scan())
    assert list(photos) == ["11111111", "33333333"]
    first = photos["11111111"]
    assert (first.title, first.owner, first.license) == ("Tower", "Ana", "Attribution License")
    assert (first.spellings, first.taggers) == (["Leaning Tower", "pisa"], ["Ana", "ben"])
    assert first.image == f"data-download-1{'' if unpacked else '.zip'}/like_33333333_11111111_o.jpg"
    assert photos["33333333"].image == "https://example.org/33333333_o.jpg"
    assert {reason: remark.count for reason, remark in scan.skipped.items()} == {
        "not public (--include-private)": 1,
        "damaged": 1,
    }
    assert "22222222" in read(tmp_path, include_private=True)


def test_a_metadata_file_alone_opens_none_of_its_neighbours(tmp_path):
    assert all(photo.image.startswith("https://") for photo in read(write_export(tmp_path)).values())


def test_a_photo_folder_that_also_holds_an_export_is_still_a_folder(tmp_path):
    for name in ("a.jpg", "2011/b.jpg", "2012/c.jpg"):
        picture(tmp_path / name)
    put(tmp_path / "old" / "photo_1.json", json.dumps({"id": "1"}))
    assert len(read(tmp_path)) == 3
