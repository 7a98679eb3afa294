"""Passing an invitation on, and letting the home network in."""

import re
from contextlib import closing

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser.visitor import HOME_NETWORK
from tests.hosting import Host
from tests.networked import LAN_ADDRESS


def invite(visitor):
    visitor.page.get_by_label("Your name").fill("Lan")
    visitor.button("Make the table").tap()
    return visitor.page.locator("#invite-link").input_value()


def test_copy_and_share(visit):
    lan = visit(path="/invite", permissions=["clipboard-read", "clipboard-write"])
    lan.page.evaluate("() => { navigator.share = async (data) => { window.shared = data; }; }")
    link = invite(lan)
    lan.button("Copy").tap()
    expect(lan.page.get_by_text("Copied")).to_be_visible()
    lan.button("Share").tap()
    assert lan.page.evaluate("navigator.clipboard.readText()") == link
    assert lan.page.evaluate("shared") == {"text": "Come and play Tiến lên!", "url": link}


@pytest.mark.slow
def test_the_qr_code_and_copy_work_on_plain_http(visit, tmp_path):
    with closing(Host(tmp_path, flags=["--public-url", f"http://{HOME_NETWORK}"])) as host:
        lan = visit(path="/invite", at=host, origin=HOME_NETWORK)
        link = invite(lan)
        expect(qr_code := lan.page.locator(".invitation img")).to_be_visible()
        qr_code.evaluate("it => it.decode()")  # fails if it is no picture
        lan.button("Copy").tap()
        expect(lan.page.get_by_text("Copied")).to_be_visible()
        expect(lan.page.locator("#open-lan, #invite-link-share")).to_have_count(0)
        lan.open("/join").page.get_by_label("The table's code").press("Control+v")
        expect(lan.page.get_by_label("The table's code")).to_have_value(link)


@pytest.mark.slow
def test_one_button_opens_the_table_to_the_home_network(visit, tmp_path):
    with closing(Host(tmp_path, module="tests.networked")) as host:
        lan, outside = visit(path="/invite", at=host), f"http://{LAN_ADDRESS}:{host.port}"
        invite(lan)
        with pytest.raises(httpx.ConnectError):
            httpx.get(outside, trust_env=False)
        lan.button("Open to the home network").tap()
        expect(lan.page.locator("#invite-link")).to_have_value(re.compile(f"^{outside}/join#"))
        minh = visit(path=lan.page.input_value("#invite-link").removeprefix(outside), at=host, origin=LAN_ADDRESS)
        minh.page.get_by_label("Your name").fill("Minh")
        minh.button("Sit down").tap()
        expect(lan.page.locator(".people")).to_contain_text("Minh")


def test_invite_says_who_can_reach_the_link_and_how_to_reach_further(visit):
    invite(lan := visit(path="/invite"))
    expect(lan.page.locator(".only-here")).to_contain_text("only this computer")
    lan.page.get_by_text("Invite people who are elsewhere").click()
    expect(lan.page.locator("#reach-anyone")).to_contain_text(f"--url http://127.0.0.1:{lan.host.port}")
    hosts = {
        "computer": "localhost 127.0.0.2 [::1] cards.localhost",
        "network": "192.168.1.7 10.0.0.2 172.31.0.1 100.64.0.1 169.254.1.1 [fd00::1] [fe80::1] laptop laptop.local",
        "anyone": "172.32.0.1 192.169.1.1 [2001:db8::1] cards.example.org 10.example.org local.example.org",
    }
    reach = "async (host) => (await import('/web/multiplayer/invitation.js')).reachOf(`http://${host}:8752/join#1`)"
    for wanted, names in hosts.items():
        assert {lan.page.evaluate(reach, name) for name in names.split()} == {wanted}
