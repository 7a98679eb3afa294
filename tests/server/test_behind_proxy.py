"""Tests a server behind a proxy, and the limits on each address that the proxy reports."""

import json
from contextlib import ExitStack, closing

import httpx
import pytest
from websockets.sync.client import connect

from chieubai.server.player_cookie import new_key
from tests.hosting import Host, Page
from tests.tienlen.deals import dealt


@pytest.fixture(scope="module")
def public(tmp_path_factory):
    with closing(Host(tmp_path_factory.mktemp("public"), flags=["--public-url", "https://cards.example.org"])) as host:
        yield host


def connect_from(host, address, key=None, **greeting):
    headers = {"Cookie": f"chieubai={key or new_key()}", "X-Forwarded-For": address}
    return Page(connect(f"ws://127.0.0.1:{host.port}/ws/table", additional_headers=headers, proxy=None), greeting)


def test_its_public_name_cookies_links_and_health(public):
    with httpx.Client(base_url=public.url, trust_env=False) as web:
        page = web.get("/", headers={"Host": "cards.example.org"})
        assert "Secure" in page.headers["set-cookie"]
        assert "unsafe" not in page.headers["content-security-policy"]
        assert web.get("/", headers={"Host": "other.example.org"}).status_code == 400
        assert web.get("/health").json()["status"] == "ok"
    with connect_from(public, "192.0.2.1", type="host", game="tusac", name="Lan") as host:
        code = host.next_of("invitation")["code"]
        host.socket.send(json.dumps({"type": "invite"}))
        assert host.next_of("invitation")["link"] == f"https://cards.example.org/join#{code}"


def test_guessing_codes_is_cut_off_but_not_for_those_at_the_table_or_elsewhere(public):
    code, keys = public.shared_table(dealt(), ["Lan"])
    answers = []
    while "too_many_guesses" not in answers and len(answers) < 100:
        with connect_from(public, f"2001:db8::{len(answers)}", type="join", code=str(len(answers)), name="X") as page:
            answers.append(page.first["code"])
    assert (answers[:60], answers[-1]) == (["no_table"] * 60, "too_many_guesses")
    for address, key in (("2001:db8::1", keys[0]), ("192.0.2.2", None)):
        with connect_from(public, address, key, type="join", code=f"{code[:3]} {code[3:]}", name="Lan") as page:
            assert page.first["type"] == "company"


def test_a_large_family_behind_one_address_meets_no_limit(public):
    with ExitStack() as pages:
        for _ in range(8):
            host = pages.enter_context(connect_from(public, "192.0.2.3", type="host", game="tienlen", name="Host"))
            code = host.next_of("invitation")["code"]
            for _ in range(11):
                assert (
                    pages.enter_context(connect_from(public, "192.0.2.3", type="join", code=code, name="Guest")).first[
                        "type"
                    ]
                    == "company"
                )


def test_a_forwarded_address_is_not_believed_without_a_proxy(own_host):
    for guess in range(70):
        with connect_from(own_host, f"192.0.2.{guess}", type="join", code="1", name="X") as page:
            pass
    assert page.first["code"] == "too_many_guesses"


@pytest.mark.parametrize("method", ["GET", "POST"])
def test_private_links_cannot_be_asked_for_without_end(public, method):
    with httpx.Client(
        base_url=public.url, trust_env=False, headers={"X-Forwarded-For": f"192.0.2.{len(method)}0"}
    ) as web:
        assert any(web.request(method, "/api/link", json={}).status_code == 429 for _ in range(3000))
