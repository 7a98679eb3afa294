"""This harness runs a table on a fake clock, with fake pages. It keeps everything in memory, and never waits."""

from itertools import count
from math import inf
from random import Random

import msgspec
import pytest

from chieubai.core.refusal import Refusal
from chieubai.core.replay import resume
from chieubai.service.hints import advise
from chieubai.table.commands import (
    BlockSaved,
    CpuAnswered,
    MessageReceived,
    OperationFailed,
    PageConnected,
    PageDisconnected,
    SaveSucceeded,
    TimerFired,
)
from chieubai.table.current_deal import CurrentDeal
from chieubai.table.effects import ClosePage, RunCpuJob, SaveBlock, SaveChange, SendAdvice, SendReply, SetTimer
from chieubai.table.messages import Message
from chieubai.table.room import Room
from chieubai.table.saved import PublicNameAndBlocks, SavedTable, Settings
from chieubai.table.table import Table
from tests.core.test_conformance import ALL_PLUGINS

LAN, MINH = 4, 5
START = 1_800_000_000.0
DISK_FULL = Refusal("not_saved", "the disk is full")

_QUICK_PLUGINS = {name: plugin.without_search() for name, plugin in ALL_PLUGINS.items()}


def with_deal(table, deal, purses=()):
    """Return a copy of the saved table that has this as its first deal."""
    accounts = table.room.accounts(deal.seats) if table.room else tuple(range(deal.seats))
    game = ALL_PLUGINS[table.game].game
    current = CurrentDeal(1, game, deal, accounts, dict(enumerate(purses)), table.settings.level)
    return msgspec.structs.replace(table, purses=current.purses, deal=current.saved({}))


def room_of(game, names, seats=4, **choices):
    """Return a room with these people in it. Each person's key is their name."""
    room = Room(game, **choices)
    for name in names:
        room.admit(name, name, seats)
    return room


class FakePage:
    """A FakePage stands in for one browser page. It keeps every reply that it hears, as decoded JSON."""

    def __init__(self, harness, number, key):
        self.harness, self.number, self.key = harness, number, key
        self.heard, self.closed = [], False
        self.latest = {}
        """The last reply of each type."""

    @property
    def state(self):
        return self.latest.get("state")

    @property
    def room(self):
        return self.latest["company"]

    @property
    def due(self):
        return self.state.get("due", False)

    @property
    def moves(self):
        """Some moves that the page could make now."""
        if not (self.state and self.due):
            return []
        game, scene = ALL_PLUGINS[self.state["game"]].game, self.state["scene"]
        return scene["legal"] if game.lists_moves else [game.random_move(scene["hand"], scene["legal"], Random(0))]

    def hear(self, reply):
        assert not self.closed
        self.heard.append(message := msgspec.json.decode(msgspec.json.encode(reply)))
        self.latest[message["type"]] = message

    def try_to(self, kind, **fields):
        """Send a message that names the deal and turn that the page last saw. Return the code of any refusal."""
        at = {key: self.state[key] if self.state else 0 for key in ("deal", "turn")}
        before = len(self.heard)
        self.harness.handle(MessageReceived(self.number, msgspec.convert({"type": kind} | at | fields, Message)))
        return next((message["code"] for message in self.heard[before:] if message["type"] == "refused"), None)

    def send(self, kind, **fields):
        assert self.try_to(kind, **fields) is None

    def move(self, move):
        self.send("move", move=move)

    def make_some_move(self):
        self.move(self.moves[0])

    def leave(self, silent_for=0):
        self.harness.handle(PageDisconnected(self.number, silent_for))
        del self.harness.pages[self.number]


class TableHarness:
    """The harness does what a table's runner would. Its CPUs answer only during `step`, `wait` and `until`."""

    def __init__(self, saved, seed=0):
        self.saved, self.now, self.chance = saved, START, Random(seed)
        self.deals = {saved.deal.number: saved.deal} if saved.deal else {}
        self.moved_out = []
        self.changes, self.disk_full, self.plugins, self._page_numbers = [], False, _QUICK_PLUGINS, count()
        self.restart()

    @classmethod
    def alone(cls, deal, purses=(), mode="own"):
        """Return a table of one's own that has this deal, and its person's page."""
        harness = cls(with_deal(SavedTable(1, mode, deal.record().tags["Game"]), deal, purses))
        return harness, harness.connect()

    @classmethod
    def shared(cls, deal, *names, **choices):
        """Return a shared table that has this deal, and each person's page. They sit in order, host first."""
        room = room_of(game := deal.record().tags["Game"], names, deal.seats, **choices)
        seen = {person.id: START for person in room.people}
        harness = cls(with_deal(SavedTable(1, "shared", game, Settings(rules=deal.rules.text), room, seen), deal))
        return harness, *map(harness.connect, names)

    @classmethod
    def public(cls, game="tienlen", seed=1):
        return cls(SavedTable(1, "shared", game, room=Room.new_public(game)), seed)

    def deal(self):
        """Return the referee of the latest deal, as it has been saved."""
        return resume(ALL_PLUGINS[self.saved.game].game, self.saved.deal.record)

    def restart(self, after=0):
        """Load the table again from what was saved, with no page open, as a server does that has been down."""
        self.now += after
        self.table = Table(ALL_PLUGINS, self.saved, self.chance, self.now)
        self.pages, self.cpu_jobs, self.wake = {}, [], inf

    def connect(self, key="key", name=None, **how):
        page = FakePage(self, next(self._page_numbers), key)
        self.pages[page.number] = page
        self.handle(PageConnected(page.number, key, name, **{"profile": PublicNameAndBlocks(key)} | how))
        return page

    def refusal_for(self, key, name=None, **how):
        """Connect a page that must be refused, and return the refusal's code."""
        page = self.connect(key, name, **how)
        assert (page.closed, len(page.heard)) == (True, 1)
        return page.heard[0]["code"]

    def handle(self, command):
        *effects, last = self.table.handle(command, self.now)
        for effect in effects:
            self.carry_out(effect)
        match last:
            case SetTimer(at):
                self.wake = at
            case SaveChange() if self.disk_full:
                self.handle(OperationFailed(DISK_FULL))
            case SaveChange(change):
                assert change.before == self.saved
                self.saved = change.after
                if change.moved_to:
                    del self.deals[change.before.deal.number]
                    self.moved_out.append(change.moved_to)
                self.deals |= {deal.number: deal for deal in (change.ended, change.after.deal) if deal}
                self.changes.append(change)
                self.handle(SaveSucceeded())
        for block in (effect for effect in effects if isinstance(effect, SaveBlock)):
            self.handle(BlockSaved(block.player, block.other))

    def carry_out(self, effect):
        match effect:
            case SendReply(page, reply):
                self.pages[page].hear(reply)
            case ClosePage(page):
                self.pages.pop(page).closed = True
            case RunCpuJob():
                self.cpu_jobs.append(effect)
            case SendAdvice():
                self.pages[effect.page].hear(advise(effect, self.plugins[effect.game]))

    def step(self, latest=inf):
        """Let a CPU answer, or else move the clock on to the table's next timer. Return False if there is neither."""
        if self.cpu_jobs:
            effect = self.cpu_jobs.pop(0)
            self.handle(CpuAnswered(effect.question, effect.job(self.plugins[effect.game], 0)))
        elif self.wake <= latest and self.wake < inf:
            self.now = max(self.now, self.wake)
            self.handle(TimerFired())
        else:
            return False
        return True

    def wait(self, seconds):
        end = self.now + seconds
        while self.step(end):
            pass
        self.now = end

    def until(self, condition):
        """Let time pass until the condition holds, and return how many seconds that took."""
        began = self.now
        for _ in range(5000):
            if condition():
                return self.now - began
            if not self.step():
                break
        pytest.fail("the table is stuck")

    def play_to_end(self, *pages):
        """Have each of these pages make its first move whenever it is due, until the first sees the deal end."""
        while True:
            self.until(lambda: pages[0].state["over"] or any(page.due for page in pages))
            if pages[0].state["over"]:
                return
            next(page for page in pages if page.due).make_some_move()
