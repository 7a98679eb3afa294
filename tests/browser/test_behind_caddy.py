"""The manual's two Caddy recipes, behind a real Caddy with its own certificates: a server, and the app."""

import os
import shutil
import socket
import subprocess
from contextlib import closing, contextmanager

import pytest
from playwright.sync_api import expect

from chieubai.bench.browser import ONLY_LOOPBACK, QUIET, find_chromium
from chieubai.bench.live_broker import LiveBroker
from tests.browser.relay_table import Relative
from tests.browser.visitor import PHONE, PUBLIC_NAME, Visitor
from tests.docs.test_manual import blocks
from tests.hosting import Host, chieubai
from tests.lab.test_arena import wait_until

ON_LOOPBACK = """{
    admin off
    local_certs
    skip_install_trust
    auto_https disable_redirects
    ocsp_stapling off
    default_bind 127.0.0.1
    https_port %d
}
"""
"""Added to a recipe, this keeps Caddy on loopback, with certificates of its own making."""


@pytest.fixture
def port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@pytest.fixture(scope="module")
def trusting_browser(playwright):
    flags = [
        *QUIET,
        "--ignore-certificate-errors",
        f"--host-resolver-rules=MAP {PUBLIC_NAME} 127.0.0.1, {ONLY_LOOPBACK}",
    ]
    return playwright.chromium.launch(executable_path=find_chromium(), args=flags)


@contextmanager
def caddy(recipe, folder, port):
    (folder / "Caddyfile").write_text(ON_LOOPBACK % port + recipe)
    command = [shutil.which("caddy") or pytest.fail("No Caddy: run ./check"), "run"]
    env = {"HOME": str(folder), "PATH": os.environ["PATH"]}
    with (folder / "caddy.log").open("w") as log, subprocess.Popen(command, cwd=folder, env=env, stderr=log) as process:
        try:
            wait_until(
                lambda: "certificate obtained" in (folder / "caddy.log").read_text() or process.poll() is not None
            )
            assert process.poll() is None, (folder / "caddy.log").read_text()
            yield f"https://{PUBLIC_NAME}:{port}"
        finally:
            process.kill()


def test_a_server(trusting_browser, tmp_path, port):
    (recipe,) = blocks("hosts/public-address.md", "caddyfile")
    with (
        closing(Host(tmp_path / "data", flags=["--public-url", f"https://{PUBLIC_NAME}:{port}"])) as host,
        caddy(recipe.replace("8752", str(host.port)), tmp_path, port) as url,
    ):
        lan, minh = (Visitor(trusting_browser, host, host.player(), PHONE) for _ in range(2))
        lan.page.goto(f"{url}/invite")
        lan.page.fill("#name", "Lan")
        lan.button("Make the table").tap()
        expect(lan.page.locator("#reach")).to_contain_text("from anywhere")
        expect(lan.page.locator("#reach-anyone, #open-lan")).to_have_count(0)
        link = lan.page.input_value("#invite-link")
        assert link.startswith(f"{url}/join#")
        minh.page.goto(link)
        minh.page.fill("#name", "Minh")
        minh.button("Sit down").tap()
        expect(lan.page.locator(".people")).to_contain_text("Minh")
        lan.page.click("#start")
        expect(minh.page.locator("#hand button")).to_have_count(13)
        assert [cookie["secure"] for cookie in minh.context.cookies(url)] == [True]
        assert lan.errors == minh.errors == []
        for person in (lan, minh):
            person.context.close()


@pytest.mark.full
def test_the_app_with_its_own_broker(trusting_browser, tmp_path, port):
    (recipe,) = blocks("hosts/publish-the-app.md", "caddyfile")
    assert chieubai("site", tmp_path / "cards", "--relay", f"wss://{PUBLIC_NAME}:{port}/mqtt").returncode == 0
    with closing(LiveBroker()) as broker:
        recipe = recipe.replace("9001", str(broker.port)).replace("/var/www/cards", str(tmp_path / "cards"))
        with caddy(recipe, tmp_path, port) as url:
            host, guest = Relative(trusting_browser, url, "Bà", hosting=True), Relative(trusting_browser, url, "Lan")
            guest.join(host.make_table("tusac"))
            expect(host.page.locator("#reach")).to_contain_text("from anywhere")
            host.page.click("#start")
            expect(guest.page.locator("#hand button").first).to_be_visible()
            assert host.errors == guest.errors == []
            for person in (host, guest):
                person.context.close()
