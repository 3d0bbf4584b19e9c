import io

import pytest

from collection.errors import Refused
from collection.spreadsheets import read_table, write_csv


def test_text_is_guarded_and_read_back_while_numbers_stay_numbers(tmp_path):
    write_csv(path := tmp_path / "a.csv", ["tag", "n"], [["=1+1", -2], ["'-a", None], ["'tis", 0.5]])
    assert path.read_text().splitlines() == ["tag,n", "'=1+1,-2", "''-a,", "'tis,0.5"]
    assert [row["tag"] for _, row in read_table(path, ["tag"])] == ["=1+1", "'-a", "'tis"]


def test_a_failed_write_spares_the_old_file(tmp_path):
    write_csv(path := tmp_path / "a.csv", ["n"], [[1]])
    with pytest.raises(ZeroDivisionError):
        write_csv(path, ["n"], ([1 / n] for n in range(99_999, -1, -1)))
    assert (path.read_text(), list(tmp_path.iterdir())) == ("n\n1\n", [path])


def test_columns_are_found_by_name_wherever_the_header_is():
    content = "My rules\n\nTAG;Action ;note\ncafé;hide;x\n".encode("cp1252")
    assert read_table(io.BytesIO(content), ["action", "tag"], ["target"]) == [
        (4, {"action": "hide", "tag": "café", "target": ""})
    ]
    with pytest.raises(Refused, match="no column target"):
        read_table(io.BytesIO(content), ["tag", "target"])
