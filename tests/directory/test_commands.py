import csv

import pytest
from django.core.management import CommandError, call_command

from tests.directory.helpers import records_of, travels


def test_simulate_navigation_reports_each_experiment_as_tables_csv_and_plots(publish, tmp_path, capsys):
    publish(records_of([["hub", f"leaf{number}"] for number in range(50)]))
    call_command("simulate_navigation", "-b", "5", "-m", "4", "--variant", "cosine", "--output", str(tmp_path / "out"))
    assert "2,450 simulated searches among the 50 connected tags of degree 5 or less" in capsys.readouterr().out
    with (tmp_path / "out" / "summary.csv").open() as file:
        success = {(row["hierarchy"], row["limits"]): float(row["success"]) for row in csv.DictReader(file)}
    assert success == {
        ("unbounded", "no limits"): 1,
        ("unbounded", "m = 4"): 1,
        ("unbounded", "n = 5"): 0.1,
        ("unbounded", "n = 5, m = 4"): 0.1,
        ("bounded (b = 5)", "n = 5, m = 4"): 1,
        ("default", "its own pages"): 1,
    }
    files = {
        "summary.csv",
        "by-shortest-path.csv",
        "density.csv",
        "success-and-stretch.svg",
        "density.svg",
        "degrees.svg",
    }
    assert {path.name for path in (tmp_path / "out").iterdir()} == files


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [([], "nothing to navigate"), (["-b", "1"], "from 2 to 200"), (["--pairs", "-3"], "whole number")],
)
def test_simulate_navigation_says_why_it_cannot(data_folder, arguments, reason):
    with pytest.raises(CommandError, match=reason):
        call_command("simulate_navigation", *arguments)


def test_export_directory_writes_what_the_api_gives(publish, client, tmp_path):
    publish(travels())
    for name, format_name in (("d.json", "json"), ("d.graphml", "graphml"), ("d.rdf", "skos")):
        call_command("export_directory", str(tmp_path / name), "--method", "paper", "--site", "http://testserver")
        served = client.get("/api/directory/", {"format": format_name, "method": "paper"})
        assert (tmp_path / name).read_bytes() == served.getvalue()
    with pytest.raises(CommandError, match=r"\.json, \.graphml, \.rdf"):
        call_command("export_directory", str(tmp_path / "d.txt"))
