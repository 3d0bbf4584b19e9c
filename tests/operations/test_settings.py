"""What each variable of the environment does, and that the manual names them all."""

import re
import stat

import pytest

from tests.operations.sites import PROJECT, Site

READ = re.compile(r"""(?:environment\.\w+|os\.environ\.get|os\.environ\[|getenv)\(?["']([A-Z_]+)["']""")
DOCUMENTED = re.compile(r"^\| `([A-Z_]+)` \|", re.MULTILINE)


@pytest.fixture
def site_with(tmp_path):
    return lambda **variables: Site(tmp_path / "data", **variables)


def test_every_setting_is_documented_and_no_other():
    apps = ("browser", "collection", "directory", "facets", "studies")
    read = {name for app in apps for path in (PROJECT / app).rglob("*.py") for name in READ.findall(path.read_text())}
    assert read - {"DJANGO_SETTINGS_MODULE"} == set(DOCUMENTED.findall((PROJECT / "docs/settings.md").read_text()))


def test_behind_https_the_deployment_check_is_clean(site_with):
    site = site_with(FACETRY_URL="https://example.org/photos/")
    assert "identified no issues" in site.run("check", "--deploy", "--fail-level=WARNING")


def test_each_new_data_folder_is_private_and_has_a_key_of_its_own(tmp_path):
    folders = [tmp_path / "one", tmp_path / "two"]
    for folder in folders:
        Site(folder).run("check")
        assert stat.S_IMODE(folder.stat().st_mode) == 0o700
    assert len({(folder / "secret-key").read_text() for folder in folders}) == 2


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("FACETRY_LOGIN_REQUIRED", "ture"),
        ("FACETRY_BRANCHING", "twenty"),
        ("FACETRY_BRANCHING", "0"),
        ("FACETRY_URL", "example.org/photos"),
        ("FACETRY_URL", "https://example.org/my photos/?x"),
        ("FACETRY_STORAGE", '{"OPTIONS": {"secret_key": "hunter2"}}'),
        ("FACETRY_SECRET_KEY", "hunter2"),
        ("DATABASE_URL", "postgress://ana:hunter2@127.0.0.1/photos"),
        ("DATABASE_URL", "mysql://ana:hunter2@127.0.0.1/photos"),
        ("FACETRY_DATA", str(PROJECT / "manage.py")),
    ],
)
def test_a_bad_setting_is_named_and_no_secret_is_repeated(site_with, name, value):
    message = site_with(**{name: value}).run("sources", status=1)
    assert name in message and "hunter2" not in message


def test_a_database_that_does_not_answer_is_one_message_without_its_password(site_with):
    site = site_with()
    site.variables["DATABASE_URL"] = f"postgresql://ana:hunter2@127.0.0.1:{site.port}/photos"
    message = site.run("sources", status=1)
    assert "database" in message and "hunter2" not in message


def test_the_models_runtime_makes_no_telemetry_identifier(site_with, tmp_path):
    (home := tmp_path / "home").mkdir()
    site = site_with(HOME=str(home), XDG_CACHE_HOME=str(home), CI="")
    site.command = ("env", "-u", "ORT_DISABLE_TELEMETRY", *site.command)
    site.python("import facets.meaning.embedding, onnxruntime")
    assert list(home.iterdir()) == []


def test_the_command_knows_its_version(site_with):
    version = re.search(r"^## (\S+)", (PROJECT / "CHANGELOG.md").read_text(), re.MULTILINE)[1]
    assert site_with().run("--version") == f"Facetry {version}\n"


def test_the_bare_command_lists_facetrys_own_commands(site_with):
    listed = site_with().run()
    assert "import_photos" in listed and "study_pilot" in listed and "startproject" not in listed
