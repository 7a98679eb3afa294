"""This script retakes the README's picture, the link preview that chat apps show, and the app's icons."""

import base64
import os
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

sys.path.insert(0, str(ROOT := Path(__file__).parent.parent))

from tests.browser.test_fit import CROWDED
from tests.browser.visitor import TALL_PHONE, Visitor
from tests.hosting import Host
from tests.maubinh import deals as maubinh
from tests.phom import deals as phom
from tests.samloc import deals as samloc
from tests.tienlen.deals import dealt

STYLE = """<body style="margin:0;height:100vh;display:flex;gap:24px;align-items:center;justify-content:center;
background:radial-gradient(#a31d1d,#4a0c0c);color:#f0c45c;font:700 76px/1.1 serif;text-align:center">
<style>img{height:calc(100vh - 48px);border-radius:22px;box-shadow:0 8px 24px #000a}p{font-size:30px}</style>"""


def screenshots(browser: Browser, host: Host) -> list[str]:
    """Photographs a table of each game at a phone's size, and returns them as `<img>` tags."""
    queens = dealt("3S 4D 5C 7S 7H 9D TC JD KS KH AC 2S 2H", "", "6C", "QC QH", leader=3, moves="QC QH")
    images = []
    in_a_sam = samloc.dealt(
        "5D 5H 8S 9C TC JD QH AS 2D 2S", samloc.RISKY_SAM, leader=1, asked=False, moves="call, KH, pass, pass"
    )
    deals = queens, CROWDED["doors"], phom.lesson_before("lay 4H 5H 6H"), in_a_sam, maubinh.dealt(maubinh.FAIR_HAND)
    for deal, language in zip(deals, ("en", "vi", "en", "vi", "en"), strict=True):
        visitor = Visitor(browser, host, host.player(deal), TALL_PHONE, locale=language, device_scale_factor=2)
        visitor.open(f"/{deal.record().tags['Game']}")
        if deal is queens:
            visitor.lift("KS KH")
        visitor.page.wait_for_timeout(1000)
        images.append(f'<img src="data:image/png;base64,{base64.b64encode(visitor.page.screenshot()).decode()}">')
    return images


def compose(browser: Browser, parts: list[str], width: int, height: int, path: str) -> None:
    """Lays the HTML parts side by side, and saves a picture of them."""
    page = browser.new_page(viewport={"width": width, "height": height})
    page.set_content(STYLE + "".join(parts))
    page.screenshot(path=ROOT / path, quality=80 if path.endswith(".jpg") else None)


def draw_icon(browser: Browser, size: int) -> None:
    """Draws the app's icon with a margin, since a phone crops it to its own shape."""
    svg = (ROOT / "src/chieubai/web/shared/icon.svg").read_text("utf-8")
    page = browser.new_page(viewport={"width": size, "height": size})
    page.set_content(f'<body style="margin:13vw;height:74vw;background:#a31d1d;overflow:hidden">{svg}')
    page.screenshot(path=ROOT / f"src/chieubai/web/phone/icon-{size}.png")


with tempfile.TemporaryDirectory() as data, closing(Host(Path(data))) as host, sync_playwright() as playwright:
    chromium = playwright.chromium.launch(executable_path=os.environ["CHROMIUM"])
    first, second, *_ = tables = screenshots(chromium, host)
    compose(chromium, tables, 1640, 600, "docs/table.png")
    title = '<div style="width:440px">Chiếu Bài<p>Tiến lên · Tứ Sắc</p><p>Phỏm · Sâm lốc · Mậu binh</p></div>'
    compose(chromium, [first, title, second], 1200, 630, "src/chieubai/web/shared/preview.jpg")
    for size in (180, 192, 512):
        draw_icon(chromium, size)
