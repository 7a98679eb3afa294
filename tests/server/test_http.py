import httpx
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.tienlen.deals import cut_coming


@pytest.fixture
def web(host):
    with httpx.Client(base_url=host.url, trust_env=False) as client:
        yield client


def test_a_page_sets_a_private_cookie_and_keeps_it(web):
    first = web.get("/tienlen")
    assert "HttpOnly" in first.headers["set-cookie"]
    assert "default-src 'self'" in first.headers["content-security-policy"]
    assert web.get("/").cookies["chieubai"] == first.cookies["chieubai"]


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


@pytest.mark.parametrize(
    ("body", "status"),
    [('{"key": "' + "a" * 32 + '"}', 404), ("{}", 404), ("junk", 400), ('{"key": 1}', 400), ("x" * 9000, 413)],
    ids=["unknown", "empty", "junk", "number", "large"],
)
def test_a_bad_link_sets_no_cookie(web, body, status):
    response = web.post("/api/link", content=body)
    assert (response.status_code, "set-cookie" in response.headers) == (status, False)


@pytest.mark.parametrize("path", ["/phom", "/web/missing.js", "/web/%2e%2e/registry.py"])
def test_there_is_nothing_else(web, path):
    assert web.get(path).status_code == 404
