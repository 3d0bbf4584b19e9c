"""One real site is killed, starved of disk and robbed of files. It must come back by itself and lose nothing."""

import json
import os
import shutil
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from itertools import count

import httpx
import pytest

from studies.pilot.visitor import Page
from tests.operations.sites import has_ended, wait_until

numbers = count(1)


@pytest.fixture(scope="module")
def small_disk(tmp_path_factory):
    """A folder on a file system of its own, where this user may make one."""
    folder = tmp_path_factory.mktemp("disk")
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=300m", "tmpfs", folder], capture_output=True)
    yield folder
    if folder.is_mount():
        subprocess.run(["umount", "--lazy", folder], check=True)


@pytest.fixture(scope="module")
def running(small_disk, new_site, tmp_path_factory):
    site, folder = new_site(small_disk / "data"), tmp_path_factory.mktemp("beside")
    site.log = folder / "log"
    site.run("generate_photos", folder / "town.jsonl", "--photos", 3000)
    site.admin = site.start(folder / "town.jsonl").ready().curator()
    return site


@pytest.fixture
def site(running):
    return (running if running.process.poll() is None else running.start()).ready()


def one_photo(folder):
    number = next(numbers)
    path = folder / f"photo{number}.jsonl"
    path.write_text(json.dumps({"id": path.stem, "tags": [f"late {number}"]}))
    return path


def make_rule(site):
    """Return the reply to a curator's click, and the tag of the rule. It is no photo's, so that pages stay the same."""
    tag = f"absent{next(numbers)}*"
    return site.admin.submit("/admin/rules/make/", {"action": "hide_pattern", "tag": tag}, page="/admin/"), tag


def rules_of(site):
    return {tag for (tag,) in site.sql("SELECT tag FROM collection_rule")}


def derived(site, pattern):
    return list(site.data.glob(f"derived/*/{pattern}"))


@contextmanager
def visitors(site):
    """Give the replies that three visitors get to one address, as fast as they can, until the block ends."""
    replies, leaving = set(), threading.Event()

    def visit():
        with site.browser() as browser:
            while not leaving.wait(0.01):
                reply = browser.get("/api/browse/")
                replies.add((reply.status_code, reply.text))

    with ThreadPoolExecutor() as pool:
        visits = [pool.submit(visit) for _ in range(3)]
        try:
            yield replies
        finally:
            leaving.set()
    for each in visits:
        each.result()


def front_page(site):
    return 200, site.visitor.get("/api/browse/").text


def test_a_killed_import_leaves_no_trace(site, tmp_path):
    before = site.count()
    with site.import_under_way(tmp_path / "killed.jsonl", photos=12_000):
        assert site.count() == before
    site.run("import_photos", one_photo(tmp_path))
    assert site.ready().count() == before + 1
    assert site.sql("SELECT count(*) FROM collection_photo") == [(before + 1,)]


@pytest.mark.parametrize("lane", ["browse", "directory"])
def test_a_power_cut_during_a_build(site, lane, tmp_path):
    def is_building():
        [draft] = derived(site, f"{lane}-draft.json")
        return not all(draft.with_name(part).exists() for part in json.loads(draft.read_text())["parts"].values())

    before, photo = site.count(), one_photo(tmp_path)
    with site.spawn("import_photos", photo) as importer:
        wait_until(lambda: is_building() or importer.poll(), pause=0.001)
        site.stop()
    [(stamp,)], [pointer] = site.sql("SELECT stamp FROM collection_state"), derived(site, f"{lane}.json")
    assert json.loads(pointer.read_text())["stamp"] != stamp

    site.start().answering()
    assert site.count() in (before, before + 1) and site.visitor.get("/directory/").is_success
    assert site.ready().count() == before + 1
    assert json.loads(photo.read_text())["tags"][0] in str(site.visitor.json("/api/directory/"))


def test_killed_workers_are_replaced(site, tmp_path):
    before = site.count()
    workers = site.workers()
    assert workers
    for worker in workers:
        worker.kill()
    wait_until(lambda: all(map(has_ended, workers)))
    site.run("import_photos", one_photo(tmp_path))
    assert site.ready().count() == before + 1


@pytest.mark.parametrize("harm", ["deleted", "cut short"])
def test_lost_index_files_are_built_again(site, harm):
    before = site.everything_shown()
    if harm == "deleted":
        shutil.rmtree(site.data / "derived")
    else:
        for path in filter(os.path.isfile, derived(site, "**/*")):
            os.truncate(path, path.stat().st_size // 2)
    with visitors(site) as replies:
        site.ready()
    assert site.everything_shown() == before
    assert {reply for reply in replies if reply[0] != 503} <= {front_page(site)}


def test_a_full_disk_refuses_changes_whole_and_browsing_goes_on(site, small_disk, tmp_path):
    if not small_disk.is_mount():
        pytest.skip("only root can mount a small disk to fill")
    before = site.count()
    site.run("generate_photos", tmp_path / "more.jsonl", "--photos", 5000, "--seed", 3)
    importing = ("import_photos", tmp_path / "more.jsonl", "--source", "more")
    # PostgreSQL's own disk is another one, so there the import is taken and it is the index that cannot be written.
    is_taken = bool(site.database_url)
    with suppress(OSError), (small_disk / "ballast").open("wb", buffering=0) as ballast:
        while True:
            ballast.write(bytes(2**20))
    try:
        assert ("added" if is_taken else "Nothing was changed") in site.run(*importing, status=0 if is_taken else 1)
        assert "could not write" in site.run("backup", small_disk / "backup.zip", status=1).lower()
        clicks = [make_rule(site) for _ in range(3)]
        assert {reply.status_code for reply, _ in clicks} <= {302, 503}
        site.stop()
        site.start().answering()
        assert site.count() == before and site.visitor.get("/directory/").is_success
    finally:
        (small_disk / "ballast").unlink()
    assert [tag in rules_of(site) for _, tag in clicks] == [reply.status_code == 302 for reply, _ in clicks]
    site.run(*importing)
    assert site.ready().count() == before + 5000


def test_a_curator_writes_during_an_import_under_load(site, tmp_path):
    before, clicks = front_page(site), []
    with visitors(site) as replies, site.import_under_way(tmp_path / "busy.jsonl", photos=12_000) as importer:
        importer.resume()
        while importer.poll() is None:
            clicks.append(make_rule(site))
        assert importer.returncode == 0
        after = front_page(site.ready())
        wait_until(lambda: after in replies)
    assert clicks and all(reply.status_code == 302 for reply, _ in clicks)
    assert {tag for _, tag in clicks} <= rules_of(site)
    assert replies == {before, after}
    assert json.loads(after[1])["count"] == json.loads(before[1])["count"] + 12_000


def test_after_all_that_only_two_versions_of_each_part_are_left(site, tmp_path):
    (site.data / "derived" / "0.0.1").mkdir()
    site.run("import_photos", one_photo(tmp_path))
    site.ready()
    wait_until(
        lambda: len(derived(site, "*.part")) <= 2 * len({path.name.split(".")[0] for path in derived(site, "*.part")})
    )
    assert not derived(site, "*.new") and not (site.data / "derived" / "0.0.1").exists()


def test_a_study_answer_is_kept_once_it_is_acknowledged_and_never_in_part(site):
    def send(page):
        address, fields = page.form("study-step")
        answers = {each["name"]: each["value"] for each in page.having("type", "radio")}
        return participant.post(address, data=fields | answers)

    def current_page(address="/study/example/"):
        return Page(address, participant.get(address, follow_redirects=True).text)

    site.run("study_example")
    link = site.python(
        "from studies.taking.tickets import rehearsal_link\nprint(rehearsal_link(Study.objects.get(), 'preview'))"
    )
    participant, saved = site.browser(), "SELECT question, step FROM studies_answer"
    send(current_page(link.strip()))
    question = current_page()

    with site.held_up("studies_answer"), ThreadPoolExecutor() as pool:
        sending = pool.submit(send, question)
        with pytest.raises(TimeoutError):
            sending.result(1)
        site.stop()
        assert isinstance(sending.exception(), httpx.TransportError)
    site.start().ready()
    assert site.sql(saved) == [] and current_page().having("type", "radio") == question.having("type", "radio")

    assert send(question).status_code == 302
    site.stop()
    site.start().ready()
    assert send(question).status_code == 302
    assert site.sql(saved) == [("photo_searching", 0)] and not current_page().having("type", "radio")
