"""Drives a family whose table is on one of their phones: a host and some guests, each in a browser of their own."""

import time
from collections import defaultdict

import msgspec
from playwright.sync_api import expect

from chieubai.bench.relay import PLAY_BY_HINTS
from chieubai.core.record_links import unpack
from chieubai.record_loader import open_deal
from chieubai.registry import GAMES
from tests.browser.visitor import PHONE, Visitor

STARTING_MS = 120_000
"""How long Python may take to download and start, on a busy machine."""

RECORD_REPLIES = """{
    // A guest's transport clones each reply as it hands it on, and the host's parses each from its worker.
    const [clone, parse] = [structuredClone, JSON.parse];
    const note = (reply) => {
        if (reply?.type === "state") (window.latest = clone(reply)), heard(clone(reply));
        return reply;
    };
    if (%s) JSON.parse = (...args) => (location.hash.length === 10 && !admitting() ? note : (it) => it)(parse(...args));
    else window.structuredClone = (value) => note(clone(value));
    function admitting() {
        return new Error().stack.includes("guest-session");
    }
}"""


class Relative(Visitor):
    """One browser with the app's site, which records each state that it is sent."""

    def __init__(self, browser, url, name, hosting=False, **options):
        self.url, self.name, self.errors, self.states = url, name, [], []
        options |= {"viewport": {"width": PHONE[0], "height": PHONE[1]}, "has_touch": True, "is_mobile": True}
        self.context = browser.new_context(reduced_motion="reduce", **options)
        self.context.expose_function("heard", lambda state: self.states.append(state))
        self.context.add_init_script(RECORD_REPLIES % str(hosting).lower())
        self.look_at(self.context.new_page())

    def make_table(self, game, title=""):
        """Makes a table from the Invite page, and returns its link."""
        self.open(f"/invite/#{game}").page.fill("#name", self.name)
        self.page.fill("#title", title)
        self.button("Make the table").tap()
        return self.page.input_value("#invite-link", timeout=STARTING_MS)

    def knock(self, link):
        self.page.goto(link)
        self.page.fill("#name", self.name)
        self.button("Sit down").tap()
        return self

    def join(self, link):
        expect(self.knock(link).page.locator("#people[open], .seat").first).to_be_visible(timeout=STARTING_MS)
        return self

    def people(self):
        """Opens the people dialog, and returns it."""
        if not self.page.locator("#people").is_visible():
            self.page.click("#open-people")
        return self.page.locator("#people")

    def choose(self, **settings):
        for name, value in settings.items():
            self.people().locator(f"#choose-{name}").select_option(str(value))
            expect(self.page.locator(f"#choose-{name} [selected]")).to_have_attribute("value", str(value))

    def online(self):
        expect(self.page.locator("body.shared:not(.offline) :is(.seat, #people[open])").first).to_be_visible(
            timeout=STARTING_MS
        )
        return self

    def freeze(self, frozen=True):
        """Stops the page's scripts, as a phone does in the background. Its worker goes on, which is the harder case."""
        self._lifecycle = getattr(self, "_lifecycle", None) or self.context.new_cdp_session(self.page)
        self._lifecycle.send("Debugger.enable")
        self._lifecycle.send("Debugger.pause" if frozen else "Debugger.disable")

    @property
    def state(self):
        self.page.wait_for_timeout(0)  # so that what the page has heard is passed on
        return self.states[-1]


def play_until(people, done, each_round=lambda: (), seconds=900):
    """Has everyone play by hints and ask for the next deal, until `done()`. `each_round` says who is resting."""
    deadline = time.monotonic() + seconds
    while not done():
        assert time.monotonic() < deadline, [it.page.inner_text("body") for it in people]
        resting = each_round()
        for person in [it for it in people if it not in resting]:
            if person.page.evaluate(PLAY_BY_HINTS) == "result" and not done():
                person.page.evaluate("""[...document.querySelectorAll("#result footer button")]
                    .find((it) => /^Next deal/.test(it.textContent))?.click()""")
        next(it for it in people if it not in resting).page.wait_for_timeout(150)


def audit(people):
    """Checks all that each page was sent against the finished deals' records, and returns those deals by number."""
    tokens = {state["deal"]: state["token"] for it in people for state in it.states if state["token"]}
    deals = {number: open_deal(GAMES, unpack(token), 0) for number, token in sorted(tokens.items())}
    for person in people:
        states = [state for state in person.states if state["deal"] in deals]
        assert {state["deal"] for state in states} == set(deals)
        assert len({state["seat"] for state in states}) == 1
        moments = [(state["deal"], state["turn"], state["moved"]) for state in states]
        assert moments == sorted(moments), "a move was taken back"
        for number, replayed in deals.items():
            _check_views([state for state in states if state["deal"] == number], replayed)
    purses = defaultdict(lambda: 1000)
    for number, replayed in deals.items():
        for paid in replayed.deal.transfers:
            purses[paid.payer] -= paid.amount
            purses[paid.payee] += paid.amount
        last = next(state for it in people for state in it.states if state["deal"] == number and state["over"])
        assert last["purses"] == [purses[seat] for seat in range(replayed.deal.seats)]
    return deals


def _check_views(states, replayed):
    """Each state must be just what the referee shows that seat at some moment of the record."""
    seat, game = states[0]["seat"], replayed.plugin.game
    deal, views = game.set_up(replayed.record), set()

    def note_views():
        views.add(msgspec.json.encode(msgspec.to_builtins(deal.view(seat).scene()), order="sorted"))

    note_views()
    for mover, move in [*replayed.record.moves, (None, None)]:
        while not deal.over and not deal.due:
            deal.advance()
            note_views()
        if move:
            deal.apply(mover, move, pause=True)
            note_views()
    events = msgspec.json.decode(msgspec.json.encode(deal.events(seat)))
    for state in states:
        assert msgspec.json.encode(state["scene"], order="sorted") in views
        assert state["events"] == events[state["first_event"] :][: len(state["events"])]
        assert state["over"] or not state["token"]
