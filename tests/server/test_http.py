"""Tests a server's pages, cookies, private links, and its checks of Host and Origin."""

import re
from contextlib import closing

import httpx
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.hosting import Host
from tests.networked import LAN_ADDRESS
from tests.tienlen.deals import cut_coming


@pytest.fixture
def web(host):
    with httpx.Client(base_url=host.url, trust_env=False) as client:
        yield client


def test_a_page_sets_a_private_cookie_and_keeps_it(web):
    first = web.get("/tienlen")
    assert "HttpOnly" in first.headers["set-cookie"]
    assert "default-src 'self'" in first.headers["content-security-policy"]
    assert first.headers["referrer-policy"] == "same-origin"
    assert web.get("/").cookies["chieubai"] == first.cookies["chieubai"]


def test_a_file_that_the_browser_has_is_not_sent_again(web):
    headers = web.get("/web/shared/dom.js").headers
    assert "last-modified" not in headers
    assert web.get("/web/shared/dom.js", headers={"If-None-Match": headers["etag"]}).status_code == 304


@pytest.mark.parametrize(
    ("name", "status"),
    [("localhost:1234", 200), ("LOCALHOST", 200), ("evil.example", 400), ("127.0.0.1.evil.example", 400), ("a b", 400)],
)
def test_foreign_hosts_are_refused(web, name, status):
    assert web.get("/", headers={"Host": name}).status_code == status


@pytest.mark.parametrize("origin", ["http://evil.example", "http://127.0.0.1:1", "null"])
def test_foreign_origins_are_refused(host, web, origin):
    assert web.post("/api/link", headers={"Origin": origin}, json={}).status_code == 403
    with pytest.raises(InvalidStatus, match="403"), connect(f"ws{host.url[4:]}/ws/tienlen", origin=origin, proxy=None):
        pass


def test_a_private_link_carries_the_player(host, web):
    key = host.player(cut_coming())
    link = web.get("/api/link", headers={"Cookie": f"chieubai={key}"}).json()["link"]
    assert link == f"{host.url}/link#{key}"
    assert web.post("/api/link", json={"key": key}).cookies["chieubai"] == key
    assert not any(key.encode() in file.read_bytes() for file in host.data.iterdir())


def test_score_sheets_come_along_with_a_browser_that_follows_a_link(host, web):
    phone, laptop = host.player(), host.player(cut_coming())
    sheet = {"format": 1, "id": "a", "game": "tienlen", "rules": "", "names": ["Lan", "Minh"], "at": 0, "rows": []}
    host.ask(phone, "sheets/add", sheet=sheet)
    for _ in range(2):
        web.post("/api/link", json={"key": laptop}, headers={"Cookie": f"chieubai={phone}"})
    assert [[it["id"] for it in host.ask(key, "sheets/list")["sheets"]] for key in (phone, laptop)] == [["a"], ["a"]]


@pytest.mark.parametrize(
    ("body", "status"),
    [('{"key": "' + "a" * 32 + '"}', 404), ("{}", 404), ("junk", 400), ('{"key": 1}', 400), ("x" * 9000, 413)],
    ids=["unknown", "empty", "junk", "number", "large"],
)
def test_a_bad_link_sets_no_cookie(web, body, status):
    response = web.post("/api/link", content=body)
    assert (response.status_code, "set-cookie" in response.headers) == (status, False)


@pytest.mark.parametrize("path", ["/poker", "/web/missing.js", "/web/%2e%2e/registry.py"])
def test_there_is_nothing_else(web, path):
    assert web.get(path).status_code == 404


def test_an_invitation_has_a_preview(host, web):
    tags = dict(re.findall(r'property="og:(\w+)" content="([^"]*)"', web.get("/join").text))
    assert ("Come and play" in tags["title"], "Tứ Sắc" in tags["description"]) == (True, True)
    assert tags["image"].startswith(host.url)
    assert web.get(tags["image"]).headers["content-type"] == "image/jpeg"


def test_only_this_computer_may_open_the_server_to_the_network(tmp_path):
    def open_it(host, at="127.0.0.1", **headers):
        return httpx.post(f"http://{at}:{host.port}/api/lan", headers=headers, trust_env=False)

    for flags in (["--public-url", "https://cards.example.org"], ["--proxy", "127.0.0.1"]):
        with closing(Host(tmp_path, flags=flags, module="tests.networked")) as host:
            assert open_it(host).json()["code"] == "not_here"
    with closing(Host(tmp_path, module="tests.networked")) as host:
        assert open_it(host, **{"X-Forwarded-For": "192.0.2.1"}).json()["code"] == "not_here"
        assert open_it(host, Origin="http://evil.example").status_code == 403
        with pytest.raises(httpx.ConnectError):
            open_it(host, LAN_ADDRESS)
        assert [open_it(host).json() for _ in range(2)] == [{}, {}]
        assert open_it(host, LAN_ADDRESS).json()["code"] == "not_here"
    with closing(Host(tmp_path, module="tests.networked")) as host, pytest.raises(httpx.ConnectError):
        open_it(host, LAN_ADDRESS)  # it was only for that run
