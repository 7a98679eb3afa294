"""Drives one browser as a player would: opening pages, lifting cards and pressing buttons."""

import re
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect

from chieubai.server.player_cookie import COOKIE
from tests.networked import LAN_ADDRESS

PHONE, TALL_PHONE, SIDEWAYS, DESKTOP = (360, 560), (390, 720), (640, 300), (1440, 900)
SIZES = [PHONE, (375, 553), (320, 500), TALL_PHONE, SIDEWAYS, (844, 340), (1366, 650), DESKTOP]
"""What a browser's bars leave of each screen."""
HOME_NETWORK = "cards.test"
"""The browser is told that this is 127.0.0.1, but doesn't trust it as it does that."""
PUBLIC_NAME = "cards.example.org"
"""The browser is told that this is 127.0.0.1 too."""
EXPECTED = "WebSocket (connection|is already in CLOSING)|status of 4(04|13)|ERR_(FAILED|CONNECTION|EMPTY|SOCKET)"
"""What the browser logs of failures that tests bring about."""
HINTED = re.compile("Hint 1 of|Best to pass|You can only pass|Gợi ý 1|Nên bỏ|Chỉ còn nước")
AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
FIT = Path(__file__).parent / "fit.js"
UNHURRIED = """let presses = 0;
for (const type of ["pointerdown", "keydown"]) {
    const later = (event) => ({ value: event.timeStamp + 1000 * ++presses, configurable: true });
    addEventListener(type, (event) => Object.defineProperty(event, "timeStamp", later(event)), true);
    document.addEventListener(type, (event) => delete event.timeStamp, true);
}"""
"""A test presses faster than a person can read, so `double-tap.js` is shown each press a second after the last."""


class Visitor:
    """One player's browser, which records every error that its page logs."""

    hasty = False
    """Whether two quick presses count as a double tap."""

    def __init__(self, browser, host, key, size, origin="127.0.0.1", hasty=False, **options):
        self.host, self.key, self.url, self.hasty = host, key, f"http://{origin}:{host.port}", hasty
        options.setdefault("reduced_motion", "reduce")  # drawn in software, motion would take most of the CPU
        touch = size[0] < 1000
        viewport = {"width": size[0], "height": size[1]}
        self.context = browser.new_context(viewport=viewport, has_touch=touch, is_mobile=touch, **options)
        self.context.add_cookies([{"name": COOKIE, "value": key, "url": self.url}])
        self.errors = []
        self.look_at(self.context.new_page())

    def look_at(self, page):
        self.page = page
        if not self.hasty:
            self.page.add_init_script(f"{{ {UNHURRIED} }}")
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._logged)
        self.page.on("request", self._requested)
        self.page.on("websocket", self._requested)
        self.status = self.page.locator("#status")
        self.result = self.page.locator("#result")

    def _requested(self, request):
        if urlsplit(request.url).hostname not in (
            None,
            "127.0.0.1",
            "localhost",
            LAN_ADDRESS,
            HOME_NETWORK,
            PUBLIC_NAME,
        ):
            self.errors.append(f"the page asked another host for {request.url}")

    def _logged(self, message):
        if message.type == "error" and not re.search(EXPECTED, message.text):
            self.errors.append(message.text)

    def open(self, path):
        self.page.goto(self.url + path)
        return self.ready()

    def reload(self):
        self.page.reload()
        return self.ready()

    def ready(self):
        self.page.wait_for_selector(".seat:visible, #result:visible, .shown-hand, main h1, #people[open]")
        return self

    def button(self, name):
        return self.page.get_by_role("button", name=re.compile(f"^{name}"))

    def link(self, name):
        return self.page.get_by_role("link", name=re.compile(f"^{name}")).filter(visible=True).first

    def tab(self, name):
        """Opens one of the four main pages."""
        self.page.locator("#tabs").get_by_role("link", name=name, exact=True).click()
        expect(self.page.locator("#tabs [aria-current=page]:not(.departed *)")).to_have_text(name)
        return self

    def card(self, card):
        return self.page.locator(f'#hand [data-card="{card}"]').first

    def seat(self, seat):
        return self.page.locator(f'.seat[data-seat="{seat}"]')

    def cards(self, which=""):
        return self.page.eval_on_selector_all(f"#hand button{which}", "all => all.map(card => card.dataset.card)")

    def lifted(self):
        return self.cards('[aria-pressed="true"]')

    def lift(self, cards):
        for card in cards.split():
            self.card(card).click()

    def middle(self, card):
        box = self.card(card).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def finger(self):
        """Returns a function that puts a real touch down, moves it, or takes it up."""
        session = self.context.new_cdp_session(self.page)

        def touch(phase, point=None, at=None):
            points = [{"x": point[0], "y": point[1]}] if point else []
            when = {"timestamp": at} if at else {}
            session.send("Input.dispatchTouchEvent", {"type": f"touch{phase}", "touchPoints": points} | when)

        return touch

    def settle(self):
        """Waits for all motion that has an end."""
        script = (
            "document.getAnimations().filter(a => a.effect.getComputedTiming().endTime < 2500).map(a => a.finished)"
        )
        self.page.evaluate(f"Promise.allSettled({script})")

    def play_by_hints(self, press):
        """Plays the hinted moves until the result. `press` is given the name of each button to be pressed."""
        asked = self.page.locator('#hint[aria-disabled="false"], #result')  # Skip may go before it is pressed
        while True:
            expect(asked.filter(visible=True)).to_have_count(1, timeout=90_000)
            if self.result.is_visible():
                return
            press("Hint")
            expect(self.status).to_contain_text(HINTED)
            before = self.page.locator("#side-log li").count()
            press(
                self.page.locator("#actions .advised")
                .or_(self.page.locator("#actions:not(:has(.advised)) .main"))
                .text_content()
            )
            self.confirm_if_asked(press)
            expect(self.page.locator("#side-log li")).not_to_have_count(before)

    def confirm_if_asked(self, press):
        """Says yes to the question that a call of sâm always brings."""
        if (yes := self.page.locator("#confirm [value=yes]")).is_visible():
            press(yes.text_content())

    def follow_the_guide(self):
        """Plays a guided deal to its result, yielding the text of each page before going on."""
        guide = self.page.locator("#guide")
        expect(guide).not_to_be_empty()  # until then, the buttons in sight may be the last screen's
        while True:
            self.page.wait_for_selector(
                "#result:visible, #next:visible, #hint[aria-disabled=false]:visible", timeout=60_000
            )
            if self.result.is_visible():
                return
            self.settle()
            yield (words := guide.text_content())
            if not self.page.locator("#next").is_visible():
                self.page.click("#hint")
                expect(self.status).to_contain_text(HINTED)
            self.page.click("#actions .main")
            self.confirm_if_asked(lambda name: self.button(name).click())
            expect(guide).not_to_have_text(words)
            self.page.wait_for_timeout(550)

    def fit_faults(self, target=44):
        # A change of size is answered a frame later, and the hand's may change the mat's.
        self.page.evaluate("""async () => {
            await document.fonts.ready;
            for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
        }""")
        self.settle()
        return self.page.evaluate(FIT.read_text("utf-8").rstrip(";\n"), {"target": target})

    def accessibility_faults(self):
        self.settle()
        self.page.evaluate(AXE.read_text())
        report = self.page.evaluate("axe.run({ preload: false })")
        return [(fault["id"], node["html"]) for fault in report["violations"] for node in fault["nodes"]]
