import csv
import gzip
import io
import json
from contextlib import suppress
from datetime import date

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from collection.errors import Refused
from collection.sources import limits
from collection.sources.opening import open_source
from collection.sources.options import ImportOptions
from collection.sources.reading import Scan
from tests.collection.inputs import put, read

TABLE = [
    ["Photo ID", "Title", "Photographer", "Keywords", "Date taken", "URL"],
    ["007", "Café at night", "Zoë Müller", "Zürich; 007; black, white", "2012-06-21", "https://example.org/1.jpg"],
    ["12", 'The "old" mill', "Ana", "mill; 2012", "2010-01-02", "https://example.org/2.jpg"],
    ["13", "Untagged", "Ana", "", "", ""],
]
EXPECTED = {
    "007": (
        "Café at night",
        "Zoë Müller",
        "2012-06-21",
        "https://example.org/1.jpg",
        ["007", "Zürich", "black, white"],
    ),
    "12": ('The "old" mill', "Ana", "2010-01-02", "https://example.org/2.jpg", ["2012", "mill"]),
    "13": ("Untagged", "Ana", "", "", []),
}


def text(rows=TABLE, **dialect):
    csv.writer(buffer := io.StringIO(), **dialect).writerows(rows)
    return buffer.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
            for cell in sheet[sheet.max_row]:
                cell.number_format = "000" if cell.value == 7 else cell.number_format
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


def dated(one, other):
    return text().replace("2012-06-21", one).replace("2010-01-02", other)


OBJECTS = [dict(zip(TABLE[0], row, strict=True)) for row in TABLE[1:]]
TYPED = [TABLE[0], [7, *TABLE[1][1:4], date(2012, 6, 21), TABLE[1][5]], [12.0, *TABLE[2][1:]], TABLE[3]]
SAVED = {
    "plain": text(),
    "semicolons": text(delimiter=";"),
    "tabs": text(delimiter="\t"),
    "bars": text(delimiter="|"),
    "old line ends": text(lineterminator="\r"),
    "gzipped": gzip.compress(text().encode()),
    "byte-order mark": text().encode("utf-8-sig"),
    "windows": text().encode("cp1252"),
    "unicode text": text(delimiter="\t").encode("utf-16"),
    "title and empty rows": text([["Our photos"], [], TABLE[0], [""] * 6, *TABLE[1:], []]),
    "separator hint": "sep=;\n" + text(delimiter=";"),
    "joined files": text(TABLE[:2]) + "\ufeff" + text([TABLE[0], *TABLE[2:]]),
    "a sum below": text([*TABLE, ["Total", "3"]]),
    "day first": dated("21/06/2012", "02/01/2010"),
    "month first": dated("6/21/12", "1/2/10"),
    "dots": dated("21.06.2012", "2.1.2010"),
    "month names": dated("21 June 2012", "2-Jan-10"),
    "serial dates": dated("41081", "40180"),
    "workbook": workbook(Notes=[["About these photos"]], Photos=[["Our photos"], [], *TYPED]),
    "json": json.dumps(OBJECTS, indent=1),
    "wrapped json": json.dumps({"total": 3, "items": OBJECTS}),
    "json lines": "\n".join(map(json.dumps, OBJECTS)).encode("utf-16"),
}


@pytest.fixture
def table(tmp_path):
    return lambda content, **options: read(put(tmp_path / "photos.txt", content), **options)


@pytest.mark.parametrize("way", SAVED)
def test_a_table_reads_the_same_however_it_was_saved(table, way):
    found = {id: (p.title, p.owner, p.taken[:10], p.image, p.spellings) for id, p in table(SAVED[way]).items()}
    assert found == EXPECTED


@pytest.mark.parametrize("word", ["Toë Böfö-Deçlürî", "锄操莉拦", "👨‍💻 ✅", "Ã©Ã¼ §¶"])
def test_utf8_is_never_taken_for_another_encoding(table, word):
    assert table(f"id,title,tags\n1,{word},a\n")["1"].title == word


def test_the_encoding_is_told_by_the_first_accent_however_late(table):
    filler = "".join(f"{n},{'x' * 3000},a\n" for n in range(400))
    assert table(f"id,title,tags\n{filler}last,Café,a\n".encode("cp1252"))["last"].title == "Café"


def test_the_import_says_how_it_read_the_file(tmp_path):
    content = "Our photos\nguid;hashtags;views\n1;Łódź,pisa;5\n".encode("cp1250")
    how = " ".join(open_source(str(put(tmp_path / "a.csv", content)), ImportOptions()).how)
    for fact in ("semicolons between cells", "line 2", "--encoding", "id from guid", "at commas", "Not read: views"):
        assert fact in how
    assert read(tmp_path / "a.csv", encoding="cp1250")["1"].spellings == ["pisa", "Łódź"]


@pytest.mark.parametrize(
    ("cells", "first"),
    [
        (["a b, c", "d"], ["a b", "c"]),
        (["a|b c", "d"], ["a", "b c"]),
        (["a\nb c", "d"], ["a", "b c"]),
        (["man, old; sea", "a; b"], ["man, old", "sea"]),
        (['"man, old", sea', "a, b"], ["man, old", "sea"]),
        (['italy "leaning tower" pisa', "rome italy night"], ["italy", "leaning tower", "pisa"]),
        (["#a #b", "#c"], ["a", "b"]),
        (['["a, b", 2.50]', "[]"], ["2.50", "a, b"]),
        (["['a; b', 'c']", "[]"], ["a; b", "c"]),
        (["[sic]", "c"], ["[sic]"]),
    ],
)
def test_usual_tag_separators_are_recognised(table, cells, first):
    assert table(text([["id", "tags"], *enumerate(cells)]))["0"].spellings == first


def test_numbered_tag_columns_are_joined(table):
    assert table("id,Tag 1,Tag 2,Tag 3\n1,old town,pisa,\n")["1"].spellings == ["old town", "pisa"]


@pytest.mark.parametrize(
    ("content", "message", "option"),
    [
        ("id,tags\n1,New York\n", "'New York' could be one tag or several.*--tag-separator", {"tag_separator": "none"}),
        ("id,tags\n1,a;b\n2,c|d\n", "semicolons or vertical bars.*--tag-separator", {"tag_separator": ";"}),
        ("id,tags,date\n1,a,01/02/2024\n", "line 2: the date '01/02/2024'.*--date-order", {"date_order": "mdy"}),
        ("id,tags,date\n1,a,13/02/2024\n2,a,02/13/2024\n", "unlike '02/13/2024' in line 3", {"taken_column": "-"}),
        ("id,motive\n1,a\n", "'id', 'motive'.*--tags-column", {"tags_column": "Motive"}),
        ("shelf,tags\n1,a\n", "--id-column", {"id_column": "#"}),
        ("2\tpisa\t1\n3\trome\t1\n", "--columns", {"columns": "user,tag,item"}),
        (workbook(A=TABLE, B=[TABLE[0], ["1"]]), "sheets A, B.*--sheet", {"sheet": "B"}),
    ],
    ids=lambda value: next(iter(value)) if isinstance(value, dict) else "",
)
def test_doubt_names_its_cause_and_the_option_that_settles_it(table, content, message, option):
    with pytest.raises(Refused, match=message):
        table(content)
    assert "1" in table(content, **option)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "empty"),
        ("id,tags\n", "no photos"),
        ("id,tags\n1,a\n2,b,c\n", "line 3: 3 cells under 2 columns"),
        ('id,tags\n1,a\n2,"b\n3,c\n', "line 3: a quote"),
        ("id,tags\n1,a\n,b\n", "line 3: there is no id"),
        (gzip.compress(text().encode())[:-20], "cut short"),
        (workbook(A=TABLE)[:-200], "damaged"),
        (b"\xd0\xcf\x11\xe0 and so on", "Save it as .xlsx"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_broken_table_is_refused_with_the_cause(table, content, message):
    with pytest.raises(Refused, match=f"photos.txt.*{message}"):
        table(content)


def test_input_past_a_limit_is_refused(table, monkeypatch):
    with pytest.raises(Refused, match="line 2: the line is longer than"):
        table("id,tags\n1," + "a" * limits.LINE_LENGTH)
    with pytest.raises(Refused, match="line 2: the photo has more than 2,000 tags"):
        table("id,tags\n1," + ";".join(map(str, range(2001))))
    with pytest.raises(Refused, match="unpacks to more than"):
        table(gzip.compress(b"\n" * 2**22) * 200)
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 1000)
    with pytest.raises(Refused, match="unpacks to more than"):
        table(workbook(A=TABLE))


def test_a_date_that_is_not_understood_is_left_out_with_a_warning(table):
    photos = table("id,tags,date\n1,a,about 1890\n2,a,n.d.\n3,a,1890\n", scan=(scan := Scan()))
    assert [photo.taken[:4] for photo in photos.values()] == ["", "", "1890"]
    assert scan.warnings["date left out: not understood"].examples == ["line 2 ('about 1890')"]


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ("userId,movieId,tag,timestamp\nana,1,old town,9\nana,2,x,9\nben,1,old town,9\nben,1,007,9\n", {}),
        ("user,photo,tag\nana,1,old town\nana,2,x\nben,1,old town\nben,1,007\n", {}),
        ("ana::1::old town\nana::2::x\nben::1::old town\nben::1::007\n", {"columns": "user,item,tag"}),
        ("user,id,tags\nana,1,old town\nana,2,x\nben,1,old town;007\n", {"layout": "taggings"}),
    ],
)
def test_rows_of_taggings_are_joined_by_photo(table, content, options):
    photo = table(content, **options)["1"]
    assert list(zip(photo.spellings, photo.taggers, strict=True)) == [
        ("007", "ben"),
        ("old town", "ana"),
        ("old town", "ben"),
    ]
    assert photo.owner == photo.taken == photo.image == ""


def test_a_stray_quote_in_a_dump_swallows_no_rows(table):
    photos = table('user\titem\ttag\nana\t1\t"weird\nana\t2\tb\nana\t3\t12"\n')
    assert [photo.spellings for photo in photos.values()] == [['"weird'], ["b"], ['12"']]


def test_real_tables_need_no_options(shared):
    dresden = read(shared / "data" / "flickr-dresden.csv.gz")
    assert (len(dresden), sum(bool(photo.spellings) for photo in dresden.values())) == (17_879, 13_862)
    assert all(photo.owner for photo in dresden.values())


@given(st.binary(max_size=60) | st.text('id,tags\n\r\t";|[]{}:\0é 1', max_size=60), st.sampled_from(list(SAVED)))
def test_damage_to_any_table_is_read_or_refused(tmp_path_factory, noise, way):
    whole = SAVED[way].encode() if isinstance(SAVED[way], str) else SAVED[way]
    noise = noise.encode() if isinstance(noise, str) else noise
    for content in (noise, whole[: len(noise) * 3] + noise + whole[len(noise) * 4 :]):
        with suppress(Refused):
            assert all(read(put(tmp_path_factory.getbasetemp() / "noise", content)))
