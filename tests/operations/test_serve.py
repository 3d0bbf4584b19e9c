"""`serve`, from its first start to each way of ending it."""

import signal
import socket
import stat

import psutil
import pytest

from tests.operations.sites import has_ended, wait_until


@pytest.fixture(scope="module")
def site(new_site, tmp_path_factory):
    # A folder that exists already, and that others may read.
    data = tmp_path_factory.mktemp("serve") / "data"
    data.mkdir(mode=0o755)
    return new_site(data).start(workers=2).ready()


def test_a_first_start_serves_the_sample_with_its_pictures_and_styles(site):
    page = site.visitor.json("/api/browse/")
    assert page["count"] == 3000 and page["facets"]
    for address in ("/", "/directory/", page["photos"][0]["thumbnail"], "/static/site/site.css"):
        assert site.visitor.get(address).status_code == 200


def test_it_listens_on_loopback_and_answers_to_no_foreign_name(site):
    sockets = [each for process in site.workers() for each in process.net_connections("tcp")]
    assert {each.laddr.ip for each in sockets if each.status == psutil.CONN_LISTEN} == {"127.0.0.1"}
    assert site.visitor.get("/", headers={"Host": "rebound.example"}).status_code == 400


def test_secrets_are_the_owners_alone_and_stay_out_of_the_log(site):
    curator = site.curator()
    assert curator.get("/admin/").status_code == 200
    for path in (site.data / "secret-key", *site.data.glob("facetry.sqlite3*")):
        assert stat.S_IMODE(path.stat().st_mode) == 0o600, path
    log = site.log.read_text()
    assert (site.data / "secret-key").read_text() not in log
    assert curator.cookies["sessionid"] not in log
    assert site.password not in str(site.sql("SELECT * FROM auth_user"))


@pytest.mark.parametrize(
    ("target", "header"),
    [
        (b"/\xff\xfe/?tag=\xc3\xa9\xff", b""),
        (b"/directory/?q=\xff&tag=%ed%a0%80", b""),
        (b"/static/%2e%2e/%2e%2e/secret-key%00", b""),
        (b"/static/../../../manage.py", b""),
        (b"//admin/%ff/..", b""),
        (b"*", b""),
        (b"http://[", b""),
        (b"/?q=" + b"x" * 100_000, b""),
        (b"/static/site/site.css", b"Range: bytes=9-1,x\r\nIf-Modified-Since: never\r\n"),
        (b"/login/", b"Cookie: sessionid=\xff; csrftoken=; messages=x\r\nHX-Request: true\r\nHX-Current-URL: //[\r\n"),
    ],
    ids=range(10),
)
def test_requests_that_no_browser_would_send_are_no_server_error(site, target, header):
    with socket.create_connection(("127.0.0.1", site.port)) as connection:
        connection.sendall(b"GET %b HTTP/1.1\r\nHost: localhost\r\n%b\r\n" % (target, header))
        status = int(connection.makefile("rb").readline().split()[1])
    assert status < 500 and (status != 200 or b".." not in target.replace(b"%2e", b"."))


def test_a_port_in_use_is_refused(site):
    assert "Choose another with --host or --port" in site.run("serve", "--port", site.port, status=1)


@pytest.mark.parametrize("ending", ["Ctrl+C", "SIGTERM", "SIGHUP", "SIGKILL"])
def test_it_leaves_nothing_running_and_starts_again(site, ending):
    children, logged = site.process.children(recursive=True), len(site.log.read_text())
    if ending == "Ctrl+C":
        site.stop(signal.SIGINT)
    else:
        site.process.send_signal(getattr(signal, ending))
    assert site.process.wait() == (0 if ending in ("Ctrl+C", "SIGTERM") else -getattr(signal, ending))
    wait_until(lambda: all(map(has_ended, children)))
    assert site.log.read_text()[logged:] == ""

    assert site.start().answering().count() == 3000
    site.ready()
    assert site.log.read_text().count("password") == 1
