"""Random evenings: people come and go, move, vote and are removed, while the disk fills and the server restarts."""

from collections import Counter
from functools import lru_cache
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from chieubai.core.deal import SPECTATOR, open_hands
from chieubai.core.events import net_coins
from chieubai.core.parsing import read_records
from chieubai.core.refusal import Refusal
from chieubai.table.attendance import GRACE_S
from chieubai.table.commands import Failed, Receive
from chieubai.table.current_deal import STARTING_PURSE
from chieubai.table.effects import Advise, Tell
from chieubai.table.replies import State
from chieubai.table.room import Room
from chieubai.table.saved import OWNER, SavedTable, Settings
from tests.core.test_conformance import KITS
from tests.table.evening import LAN, START, Evening, company_of

NAMES = ["Lan", "Minh", "Hoa", "Tâm", "Út"]


@lru_cache(64)
def replayed_to(text, turn):
    """The saved deal as pages should see it. At that turn, it may be paused where its record has gone on."""
    record = next(read_records(text))
    deal = KITS[record.tags["Game"]].game.set_up(record)
    for move in record.moves:
        deal.apply(*move, pause=True)
        while not (deal.over or deal.due) and deal.turn < turn:
            deal.advance()
    return deal


class CheckedEvening(Evening):
    """Holds each state that is sent, and each view that a hint is given, against what has been saved.

    The conformance suite shows that a seat's view and events depend on no hidden card.
    """

    def __init__(self, saved, seed):
        self.met, self.last_state = Counter(), {}
        super().__init__(saved, seed)

    def seat_at(self, page):
        company, accounts = self.saved.company, self.saved.deal.accounts
        person = company.find(self.guests[page].key).id if company else OWNER
        return accounts.index(person) if person in accounts else SPECTATOR

    def handle(self, command):
        if isinstance(command, Receive):
            self.last_state.pop(command.page, None)  # it may be sent the state again, as its answer
        super().handle(command)

    def carry_out(self, effect):
        if isinstance(effect, Advise):
            deal = replayed_to(self.saved.deal.record, effect.request.turn)
            assert effect.view == deal.view(self.seat_at(effect.page))
            self.met["advised"] += 1
        if isinstance(effect, Tell) and isinstance(state := effect.reply, State):
            saved, seat = self.saved.deal, self.seat_at(effect.page)
            deal, shown = replayed_to(saved.record, state.turn), replace(state, events=(), first_event=0, previous=None)
            assert shown != self.last_state.get(effect.page), "a state with nothing new would tell of a secret claim"
            self.last_state[effect.page] = shown
            self.met["sealed"] += state.sealed
            assert (state.deal, state.turn, state.seat, state.over) == (saved.number, deal.turn, seat, deal.over)
            assert state.scene == deal.view(seat).scene()
            assert state.events == deal.events(seat)[state.first_event :]
            assert state.hands == (open_hands(deal) if self.saved.mode == "practice" else msgspec.UNSET)
            assert (state.token is not None) == deal.over
            if match := state.match:
                assert (sum(score.coins for score in match.scores), match.deal <= match.length) == (0, True)
                self.met["match"] += 1
        super().carry_out(effect)


def some_game(chance):
    """Mostly the tiny one, whose deals begin and end most often."""
    return chance.choice([*KITS, "tusac", *["highcard"] * 30])


def some_table(chance):
    game = some_game(chance)
    settings = Settings("easy", rules=chance.choice(["players=2", "players=3"]))
    if chance.random() < 0.25:
        return SavedTable(
            1, chance.choice(["own", "practice", "guided" if KITS[game].game.lesson else "own"]), game, settings
        )
    if chance.random() < 0.25:
        return SavedTable(1, "shared", game, settings, Room.for_strangers(game))
    company = company_of(game, NAMES[:1], clock=chance.choice([0, 15]), offer=2, listed=chance.random() < 0.3)
    return SavedTable(1, "shared", game, settings, company, seen={LAN: START})


def some_message(guest, chance):
    legal, person = guest.state["scene"]["legal"] if guest.state else [], chance.randrange(4, 9)
    if legal and chance.random() < 0.6:
        return "move", {"move": chance.choice(legal)}
    settings = [{"game": some_game(chance)}, {"clock": 15}, {"rules": "players=2"}, {"level": "medium"}]
    settings.append({"match": chance.choice([0, 5, 5, 10])})
    return chance.choice(
        [
            *[("new_deal", {})] * 5,
            *[(kind, {}) for kind in ("decline", "back", "wait", "count", "skip", "take_back", "scores")],
            ("move", {"move": "pass", "turn": chance.randrange(3)}),
            ("check", {"move": "pass"}),
            ("hint", {}),
            ("settings", chance.choice(settings)),
            ("seat", {"person": person, "seat": chance.choice([None, 0, 1, 2])}),
            (chance.choice(["remove", "remove", "block"]), {"person": person}),
        ]
    )


def spend_evening(seed, happenings):
    chance = Random(seed)
    it = CheckedEvening(some_table(chance), seed)
    for _ in range(happenings):
        guests, roll = list(it.guests.values()), chance.random()
        it.disk_full = chance.random() < (0.6 if it.disk_full else 0.03)
        if not guests or roll < 0.1:
            it.come(name := chance.choice(NAMES), chance.choice([name, name, None]))
        elif roll < 0.15:
            chance.choice(guests).leave(chance.choice([0, 15]))
        elif roll < 0.17:
            it.restart(after=chance.choice([1, 100, 100_000]))
        elif roll < 0.2 and it.thoughts:
            it.thoughts.pop(0)
            it.handle(Failed(Refusal("fault", "a CPU has failed")))
        elif roll < 0.25:
            it.step()
        elif roll < 0.4:
            it.wait(chance.choice([0.5, 0.5, 3, 3, 25, 200]))
        else:
            kind, fields = some_message(guest := chance.choice(guests), chance)
            guest.try_to(kind, **fields)
    it.disk_full = False
    return it


def assert_goes_on(it):
    """A public table ends its deal with nobody there, and deals at once for whoever comes next."""
    for guest in list(it.guests.values()):
        guest.leave()
    it.until(lambda: not it.table.open)
    assert not any(deal.void or not deal.outcomes for deal in it.deals.values())
    assert it.come("Newcomer").state["seat"] == 0
    it.met["public"] += 1


def assert_not_stuck(it):
    """Whatever has gone before, the maker can finish the deal and get another, though nobody else lifts a finger."""
    lan = it.come("Lan", "Lan")
    if lan.closed:  # by a block
        it.restart()
        lan = it.come("Lan", "Lan")
    if it.saved.company and it.saved.company.public:
        assert_goes_on(it)
        return
    if not lan.state:
        lan.send("new_deal")
    number = lan.state["deal"]
    while True:
        it.until(lambda: lan.state["deal"] > number or lan.state["over"] or lan.state["scene"]["legal"])
        if lan.state["deal"] > number or lan.state["over"]:
            break
        lan.move(lan.state["scene"]["legal"][0])
    if lan.state["deal"] == number:
        it.wait(GRACE_S)  # until then, the next deal may be up to players who are still expected back
        for guest in list(it.guests.values()):
            guest.try_to("new_deal")
        it.until(lambda: lan.state["deal"] > number)


def assert_purses_match_transfers(it):
    purses = Counter()
    for deal in it.deals.values():
        owed = net_coins(replayed_to(deal.record, 10**6).transfers, len(deal.accounts))
        paid = net_coins(deal.transfers, max(deal.accounts) + 1)
        assert [paid[account] for account in deal.accounts] == owed
        purses.update(dict(zip(deal.accounts, owed, strict=True)))
        purses.update(deal.refills)
    assert it.saved.mode == "practice" or it.saved.purses == {n: STARTING_PURSE + net for n, net in purses.items()}


@pytest.mark.parametrize("batch", [*range(2), *(pytest.param(n, marks=pytest.mark.full) for n in range(2, 80))])
def test_no_deal_gets_stuck_purses_match_transfers_and_nobody_is_told_a_hidden_card(batch):
    met = Counter()
    for seed in range(250 * batch, 250 * batch + 250):
        it = spend_evening(seed, happenings=50)
        heard = [message for guest in it.guests.values() for message in guest.heard]
        try:
            assert_not_stuck(it)
            assert_purses_match_transfers(it)
        except BaseException as error:
            error.add_note(f"in evening {seed}")
            raise
        met.update(it.met)
        met.update({message["code"] for message in heard if message["type"] == "refused"})
        met.update({person["away"] for message in heard for person in message.get("people", [])})
        met.update({"void" if deal.void else "paid" for deal in it.deals.values() if deal.outcomes})
    wanted = [
        "not_saved",
        "stale",
        "dropped",
        "timed_out",
        "removed",
        "left",
        "void",
        "paid",
        "advised",
        "sealed",
        "match",
        "public",
        "no_voiding",
    ]
    assert [what for what in wanted if met[what] < 5] == []
