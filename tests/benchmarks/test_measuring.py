import importlib.util
import sys

import psutil
import pytest

from benchmarks.__main__ import BLOCK, MAIN, PAGE, with_tables
from benchmarks.client import Client
from benchmarks.crowd import clicking
from benchmarks.processes import HOST, free_port, run_measured, serving
from benchmarks.report import duration, p95, print_grid


@pytest.fixture
def server(tmp_path):
    port = free_port()
    with serving([sys.executable, "-m", "http.server", "--bind", HOST, str(port)], port, tmp_path / "log") as server:
        server.wait_for("/")
        yield server
    assert not psutil.pid_exists(server.process.pid)


def test_an_error_page_is_never_timed(server):
    assert len(Client(server.port).times(["/", "/log"])) == 2
    with pytest.raises(SystemExit, match="/absent answered 404"):
        Client(server.port).times(["/absent"])


def test_a_crowd_reports_every_click_and_every_error(server):
    with clicking(server.port, ["/", "/absent", "/log"], visitors=3, to_the_end=True) as crowd:
        pass
    assert (len(crowd.waits), crowd.errors) == (3, ["/absent: 404"])


def test_a_command_is_measured_apart_from_its_caller():
    small, large = (
        run_measured([sys.executable, "-c", f"import time; held = b'x' * {size}; time.sleep(0.5)"]).peak_bytes
        for size in (1, 10**8)
    )
    assert large > 10**8 > small


def test_a_failing_command_stops_the_run_with_its_output():
    with pytest.raises(SystemExit, match="ZeroDivisionError"):
        run_measured([sys.executable, "-c", "1 / 0"])


def test_figures_are_written_to_two_digits():
    assert [duration(seconds) for seconds in (0.00042, 0.003, 0.00996, 0.25, 1.26, 74.4)] == [
        "0.42 ms", "3.0 ms", "10 ms", "250 ms", "1.3 s", "74 s",
    ]  # fmt: skip
    assert p95(range(1, 101)) == 95


def test_a_grid_leaves_out_empty_columns(capsys):
    print_grid("Step", {"Small": {"import": "1 s", "page": "2 ms"}, "Target": {"page": "met"}, "Growth": {}})
    assert capsys.readouterr().out.splitlines()[::3] == ["| Step | Small | Target |", "| page | 2 ms | met |"]


def test_the_page_names_only_benchmarks_that_exist():
    names = [block[1] for block in BLOCK.finditer(PAGE.read_text("utf-8"))]
    assert names[: len(MAIN)] == list(MAIN)
    assert all(importlib.util.find_spec(f"benchmarks.{name}") for name in names)


def test_new_tables_replace_only_their_own():
    page = "A\n<!-- python -m benchmarks.a -->\nold\n<!-- end -->\n<!-- python -m benchmarks.b --x -->\n<!-- end -->\n"
    written = with_tables(with_tables(page, "b", "| \\1 |"), "a", "| new |\n\n")
    assert [block[3].strip() for block in BLOCK.finditer(written)] == ["| new |", "| \\1 |"]
    assert BLOCK.sub("", written) == BLOCK.sub("", page)
