"""In these random sessions people come, go, move, vote and are removed, while the disk fills and servers restart."""

from collections import Counter
from functools import lru_cache
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from chieubai.core.deal import SPECTATOR, open_hands
from chieubai.core.events import net_coins
from chieubai.core.record_parser import read_records
from chieubai.core.refusal import Refusal
from chieubai.table.attendance import GRACE_S
from chieubai.table.commands import MessageReceived, OperationFailed
from chieubai.table.current_deal import STARTING_PURSE
from chieubai.table.effects import SendAdvice, SendReply
from chieubai.table.replies import DealState
from chieubai.table.room import Room
from chieubai.table.saved import OWNER, SavedTable, Settings
from tests.core.test_conformance import ALL_PLUGINS, PLUGINS, TRAIT_PLUGINS
from tests.table.harness import LAN, START, TableHarness, room_of

NAMES = ["Lan", "Minh", "Hoa", "Tâm", "Út"]
USUAL_GAMES = [*PLUGINS, "tusac", *["highcard"] * 30]
"""The tiny game comes up most, because its deals begin and end most often."""


@lru_cache(64)
def replayed_to(text, turn):
    """Return the saved deal as pages should see it. At that turn, it may be paused where its record has gone on."""
    record = next(read_records(text))
    deal = ALL_PLUGINS[record.tags["Game"]].game.set_up(record)
    for move in record.moves:
        deal.apply(*move, pause=True)
        while not (deal.over or deal.due) and deal.turn < turn:
            deal.advance()
    return deal


class CheckingHarness(TableHarness):
    """This harness checks each state that is sent, and each view that a hint is given, against what has been saved.

    The conformance suite shows that a seat's view and events depend on no hidden card.
    """

    def __init__(self, saved, seed):
        self.met, self.last_state = Counter(), {}
        super().__init__(saved, seed)

    def seat_at(self, page):
        room, accounts = self.saved.room, self.saved.deal.accounts
        person = room.find(self.pages[page].key).id if room else OWNER
        return accounts.index(person) if person in accounts else SPECTATOR

    def handle(self, command):
        if isinstance(command, MessageReceived):
            self.last_state.pop(command.page, None)  # it may be sent the state again, as its answer
        super().handle(command)

    def carry_out(self, effect):
        if isinstance(effect, SendAdvice):
            deal = replayed_to(self.saved.deal.record, effect.request.turn)
            assert effect.view == deal.view(self.seat_at(effect.page))
            self.met["advised"] += 1
        if isinstance(effect, SendReply) and isinstance(state := effect.reply, DealState):
            saved, seat = self.saved.deal, self.seat_at(effect.page)
            deal, shown = replayed_to(saved.record, state.turn), replace(state, events=(), first_event=0, previous=None)
            assert shown != self.last_state.get(effect.page), "a state with nothing new would tell of a secret claim"
            self.last_state[effect.page] = shown
            self.met["sealed"] += state.sealed
            assert (state.deal, state.turn, state.seat, state.over) == (saved.number, deal.turn, seat, deal.over)
            assert (state.due is True) == (seat in deal.due)
            assert state.scene == deal.view(seat).scene()
            assert state.events == deal.events(seat)[state.first_event :]
            assert state.hands == (open_hands(deal) if self.saved.mode == "practice" else msgspec.UNSET)
            assert (state.token is not None) == deal.over
            if match := state.match:
                assert (sum(score.coins for score in match.scores), match.deal <= match.length) == (0, True)
                self.met["match"] += 1
        super().carry_out(effect)


def some_table(chance, games):
    game = chance.choice(games)
    settings = Settings("easy", rules=chance.choice(["players=2", "players=3"]))
    if chance.random() < 0.25:
        return SavedTable(
            1, chance.choice(["own", "practice", "guided" if ALL_PLUGINS[game].game.lesson else "own"]), game, settings
        )
    if chance.random() < 0.25:
        return SavedTable(1, "shared", game, settings, Room.new_public(game))
    room = room_of(game, NAMES[:1], clock=chance.choice([0, 15]), offer=2, listed=chance.random() < 0.3)
    room.relay_keys = "keys" if not room.listed and chance.random() < 0.4 else ""
    return SavedTable(1, "shared", game, settings, room, seen={LAN: START})


def some_message(page, chance, games):
    person = chance.randrange(4, 9)
    if (room := page.latest.get("company")) and chance.random() < 0.7:
        person = chance.choice(room["people"])["id"]
    if page.moves and chance.random() < 0.6:
        return "move", {"move": chance.choice(page.moves)}
    settings = [{"game": chance.choice(games)}, {"clock": 15}, {"rules": "players=2"}, {"level": "medium"}]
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
            ("remove", {"person": person}),
            ("caught_up", {}),
            chance.choice([("hurry", {}), ("face", {"face": chance.randrange(3)})]),
            ("hand_over", {"person": person, "to": chance.randrange(4, 9)}),
        ]
    )


def random_session(seed, happenings, games=USUAL_GAMES):
    """Make so many random things happen at a random table, and return its harness."""
    chance = Random(seed)
    harness = CheckingHarness(some_table(chance, games), seed)
    for _ in range(happenings):
        pages, roll = list(harness.pages.values()), chance.random()
        harness.disk_full = chance.random() < (0.6 if harness.disk_full else 0.03)
        if not pages or roll < 0.1:
            harness.connect(name := chance.choice(NAMES), chance.choice([name, name, None]))
        elif roll < 0.15:
            chance.choice(pages).leave(chance.choice([0, 15]))
        elif roll < 0.17:
            harness.restart(after=chance.choice([1, 100, 100_000]))
        elif roll < 0.2 and harness.cpu_jobs:
            harness.cpu_jobs.pop(0)
            harness.handle(OperationFailed(Refusal("fault", "a CPU has failed")))
        elif roll < 0.25:
            harness.step()
        elif roll < 0.4:
            harness.wait(chance.choice([0.5, 0.5, 3, 3, 25, 200]))
        else:
            kind, fields = some_message(page := chance.choice(pages), chance, games)
            page.try_to(kind, **fields)
    harness.disk_full = False
    return harness


def assert_goes_on(harness):
    """A public table ends its deal with nobody there, and deals at once for whoever comes next."""
    for page in list(harness.pages.values()):
        page.leave()
    harness.until(lambda: not harness.table.is_listed)
    assert not any(deal.void or not deal.outcomes for deal in harness.deals.values())
    assert harness.connect("Newcomer").state["seat"] == 0
    harness.met["public"] += 1


def assert_not_stuck(harness):
    """Whatever has gone before, the maker can finish the deal and get another, though nobody else lifts a finger."""
    lan = harness.connect("Lan", "Lan")
    if lan.closed:  # by a block
        harness.restart()
        lan = harness.connect("Lan", "Lan")
    if harness.saved.room and harness.saved.room.public:
        assert_goes_on(harness)
        return
    if not lan.state:
        lan.send("new_deal")
    number = lan.state["deal"]
    while True:
        harness.until(lambda: lan.state["deal"] > number or lan.state["over"] or lan.due)
        if lan.state["deal"] > number or lan.state["over"]:
            break
        lan.make_some_move()
    if lan.state["deal"] == number:
        harness.wait(GRACE_S)  # until then, the next deal may be up to players who are still expected back
        for page in list(harness.pages.values()):
            page.try_to("new_deal")
        harness.until(lambda: lan.state["deal"] > number)


def assert_purses_match_transfers(harness):
    purses = Counter()
    for deal in harness.deals.values():
        owed = net_coins(replayed_to(deal.record, 10**6).transfers, len(deal.accounts))
        paid = net_coins(deal.transfers, max(deal.accounts) + 1)
        assert [paid[account] for account in deal.accounts] == owed
        purses.update(dict(zip(deal.accounts, owed, strict=True)))
        purses.update(deal.refills)
    purses.update(dict.fromkeys(harness.saved.purses if harness.moved_out else (), 0))
    assert harness.saved.mode == "practice" or harness.saved.purses == {
        n: STARTING_PURSE + net for n, net in purses.items()
    }


@pytest.mark.parametrize("games", [USUAL_GAMES, list(TRAIT_PLUGINS)], ids=["usual games", "games with other traits"])
@pytest.mark.parametrize("batch", [*range(2), *(pytest.param(n, marks=pytest.mark.full) for n in range(2, 40))])
def test_no_deal_gets_stuck_purses_match_transfers_and_nobody_is_told_a_hidden_card(batch, games):
    met = Counter()
    for seed in range(250 * batch, 250 * batch + 250):
        harness = random_session(seed, happenings=50, games=games)
        heard = [message for page in harness.pages.values() for message in page.heard]
        try:
            assert_not_stuck(harness)
            assert_purses_match_transfers(harness)
        except BaseException as error:
            error.add_note(f"in session {seed}")
            raise
        met.update(harness.met)
        met.update({message["code"] for message in heard if message["type"] == "refused"})
        met.update({person["away"] for message in heard for person in message.get("people", [])})
        met.update({"void" if deal.void else "paid" for deal in harness.deals.values() if deal.outcomes})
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
