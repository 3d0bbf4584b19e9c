"""A wheel and a git address, each installed into a clean environment. Run with `make test ARGS="-m install"`.

FACETRY_TEST_PYTHONS lists the interpreters to try, like PATH.
"""

import os
import shutil
import subprocess
import sys
from zipfile import ZipFile

import pytest

from tests.operations.crawling import crawl
from tests.operations.sites import PROJECT

pytestmark = pytest.mark.install

PYTHONS = os.environ.get("FACETRY_TEST_PYTHONS", sys.executable).split(os.pathsep)
SHIPPED = ("browser", "collection", "directory", "facets", "studies", "static", "templates")
# Root writes wherever it likes, unless it gives that right up.
AS_AN_ORDINARY_USER = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] * (os.geteuid() == 0)


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """What is committed, and nothing else."""
    run("git", "clone", "--quiet", PROJECT, folder := tmp_path_factory.mktemp("clone"))
    return folder


@pytest.fixture(scope="module")
def wheel(clone, tmp_path_factory):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", clone, cwd=(folder := tmp_path_factory.mktemp("wheel")))
    [wheel] = folder.glob("*.whl")
    return wheel


def test_the_wheel_holds_every_file_of_the_apps_and_no_other(clone, wheel):
    files = run("git", "ls-files", *SHIPPED, cwd=clone).splitlines()
    expected = {f"browser/{name}" if name.startswith(("static/", "templates/")) else name for name in files}
    with ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == expected
        assert any(name.endswith("/LICENSE") for name in archive.namelist())


@pytest.mark.parametrize("python", PYTHONS)
@pytest.mark.parametrize("way", ["wheel", "git"])
def test_a_read_only_install_serves_the_sample(way, python, clone, wheel, new_site, tmp_path):
    run(python, "-m", "venv", environment := tmp_path / "environment")
    what = f"{wheel}[heic,postgres]" if way == "wheel" else f"git+{clone.as_uri()}"
    run(environment / "bin/pip", "install", "--quiet", "--disable-pip-version-check", what, cwd=tmp_path)
    (home := tmp_path / "home").mkdir()
    run("chmod", "-R", "a-w", environment, home)

    site = new_site(database_url="", command=[*AS_AN_ORDINARY_USER, environment / "bin/facetry"], HOME=str(home))
    site.start().ready().run("study_example")
    replies = dict(crawl(site.curator().get, ["/", "/admin/"]))
    assert site.count() == 3000
    assert {"/static/site/site.css", "/directory/"} < set(replies)
    assert {address: reply.status_code for address, reply in replies.items() if reply.status_code >= 400} == {}
    site.stop()

    assert not any(word in site.log.read_text() for word in ("Traceback", "Warning"))
    assert list(site.data.glob("cache/compiled/*/*.nbc")) and not list(environment.rglob("*.nbc"))
    run("chmod", "-R", "u+w", environment)
    shutil.rmtree(environment)
