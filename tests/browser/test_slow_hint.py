"""A slow hint does not make the page reconnect."""

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.visitor import HINTED
from tests.tienlen.deals import dealt


@pytest.mark.full
def test_a_hint_that_waits_for_a_new_worker_comes_on_the_same_socket(visit, own_host):
    key = own_host.player(dealt("3S"))
    with own_host.page(key) as other_tab:
        other_tab.ask("hint")  # so that the worker has started
    lan, sockets = visit(at=own_host, key=key), []
    lan.page.on("websocket", lambda socket: sockets.append(socket))
    for child in psutil.Process(own_host.process.pid).children():
        if "--multiprocessing-fork" in child.cmdline():
            child.suspend()
    lan.button("Hint").click()
    expect(lan.status).to_contain_text(HINTED, timeout=60_000)
    assert sockets == []
