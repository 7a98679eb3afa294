"""A table on a fake clock, with a runner that keeps everything in memory and never waits."""

from itertools import count
from math import inf
from random import Random

import msgspec
import pytest

from chieubai.core.refusal import Refusal
from chieubai.service.advice import advise
from chieubai.table.commands import Answer, Arrive, Blocked, Failed, Leave, Receive, Saved, Tick
from chieubai.table.current_deal import CurrentDeal
from chieubai.table.effects import Advise, Close, KeepBlock, Save, Tell, Think, Wake
from chieubai.table.messages import Message
from chieubai.table.room import Room
from chieubai.table.saved import Profile, SavedTable, Settings
from chieubai.table.table import Table
from tests.core.test_conformance import KITS

LAN, MINH = 4, 5
START = 1_800_000_000.0
DISK_FULL = Refusal("not_saved", "the disk is full")

_QUICK_KITS = {name: kit.uncompiled() for name, kit in KITS.items()}


def holding(table, deal, purses=()):
    """The saved table, with this as its first deal."""
    accounts = table.company.accounts(deal.seats) if table.company else tuple(range(deal.seats))
    game = KITS[table.game].game
    sitting = CurrentDeal(1, game, deal, accounts, dict(enumerate(purses)), table.settings.level)
    return msgspec.structs.replace(table, purses=sitting.purses, deal=sitting.saved({}))


def company_of(game, names, seats=4, **choices):
    """Each person's key is their name."""
    company = Room(game, **choices)
    for name in names:
        company.admit(name, name, seats)
    return company


class Guest:
    def __init__(self, evening, page, key):
        self.key = key
        self.evening, self.page, self.heard, self.closed = evening, page, [], False
        self.latest = {}

    @property
    def state(self):
        return self.latest.get("state")

    @property
    def company(self):
        return self.latest["company"]

    def hear(self, reply):
        assert not self.closed
        self.heard.append(message := msgspec.json.decode(msgspec.json.encode(reply)))
        self.latest[message["type"]] = message

    def try_to(self, kind, **fields):
        """It names the deal and the turn that the page last saw. Returns the code of any refusal."""
        at = {key: self.state[key] if self.state else 0 for key in ("deal", "turn")}
        before = len(self.heard)
        self.evening.handle(Receive(self.page, msgspec.convert({"type": kind} | at | fields, Message)))
        return next((message["code"] for message in self.heard[before:] if message["type"] == "refused"), None)

    def send(self, kind, **fields):
        assert self.try_to(kind, **fields) is None

    def move(self, move):
        self.send("move", move=move)

    def leave(self, silent_for=0):
        self.evening.handle(Leave(self.page, silent_for))
        del self.evening.guests[self.page]


class Evening:
    """CPUs answer only while time passes."""

    def __init__(self, saved, seed=0):
        self.saved, self.now, self.chance = saved, START, Random(seed)
        self.deals = {saved.deal.number: saved.deal} if saved.deal else {}
        self.changes, self.disk_full, self.kits, self._pages = [], False, _QUICK_KITS, count()
        self.restart()

    @classmethod
    def alone(cls, deal, purses=(), mode="own"):
        """And the page of its one person."""
        evening = cls(holding(SavedTable(1, mode, deal.record().tags["Game"]), deal, purses))
        return evening, evening.come()

    @classmethod
    def shared(cls, deal, *names, **choices):
        """And each person's page. They sit in order, and the first is the host."""
        company = company_of(game := deal.record().tags["Game"], names, deal.seats, **choices)
        seen = {person.id: START for person in company.people}
        evening = cls(holding(SavedTable(1, "shared", game, Settings(rules=deal.rules.text), company, seen), deal))
        return evening, *map(evening.come, names)

    @classmethod
    def public(cls, game="tienlen", seed=1):
        return cls(SavedTable(1, "shared", game, company=Room.for_strangers(game)), seed)

    def restart(self, after=0):
        self.now += after
        self.table = Table(KITS, self.saved, self.chance, self.now)
        self.guests, self.thoughts, self.wake = {}, [], inf

    def come(self, key="key", name=None, **how):
        guest = Guest(self, next(self._pages), key)
        self.guests[guest.page] = guest
        self.handle(Arrive(guest.page, key, name, **{"profile": Profile(key)} | how))
        return guest

    def turned_away(self, key, name=None, **how):
        """The refusal's code."""
        guest = self.come(key, name, **how)
        assert (guest.closed, len(guest.heard)) == (True, 1)
        return guest.heard[0]["code"]

    def handle(self, command):
        *effects, last = self.table.handle(command, self.now)
        for effect in effects:
            self.carry_out(effect)
        match last:
            case Wake(at):
                self.wake = at
            case Save() if self.disk_full:
                self.handle(Failed(DISK_FULL))
            case Save(change):
                assert change.before == self.saved
                self.saved = change.after
                self.deals |= {deal.number: deal for deal in (change.ended, change.after.deal) if deal}
                self.changes.append(change)
                self.handle(Saved())
        for block in (effect for effect in effects if isinstance(effect, KeepBlock)):
            self.handle(Blocked(block.player, block.other))

    def carry_out(self, effect):
        match effect:
            case Tell(page, reply):
                self.guests[page].hear(reply)
            case Close(page):
                self.guests.pop(page).closed = True
            case Think():
                self.thoughts.append(effect)
            case Advise():
                self.guests[effect.page].hear(advise(effect, self.kits[effect.game]))

    def step(self, latest=inf):
        """Lets a CPU answer, or else moves the clock on to the table's next deadline. False if there is neither."""
        if self.thoughts:
            thought = self.thoughts.pop(0)
            self.handle(Answer(thought.question, thought.job(self.kits[thought.game], 0)))
        elif self.wake <= latest and self.wake < inf:
            self.now = max(self.now, self.wake)
            self.handle(Tick())
        else:
            return False
        return True

    def wait(self, seconds):
        end = self.now + seconds
        while self.step(end):
            pass
        self.now = end

    def until(self, condition):
        """Returns how long it took."""
        began = self.now
        for _ in range(5000):
            if condition():
                return self.now - began
            if not self.step():
                break
        pytest.fail("the table is stuck")
