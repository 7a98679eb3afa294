"""Blocking as a state machine: real tables on a real store, held against a model that is only a set of blocks.

The rule: the blocker leaves after the deal, host or not, and only Remove ejects anyone.
"""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from chieubai.table.attendance import GRACE_S
from chieubai.table.commands import ProfilesChanged
from chieubai.table.room import MAKER
from chieubai.table.saved import Settings
from tests.table.harness import TableHarness, room_of

pytestmark = pytest.mark.parametrize("store", ["on_a_server", "in_postgres"], indirect=True)

GAME = "highcard"


class BlockingModel:
    def __init__(self, store, public, seed):
        self.store, self.public, self.chance = store, public, Random(seed)
        self.players = [f"{name} {seed}" for name in ("lan", "minh", "hoa", "tam")]
        self.blocks, self.removed, self.pages, self.met = set(), set(), {}, Counter()
        if public:
            self.code = store.find_seat(self.players[0], GAME, Settings(), 4)
        else:
            self.code = store.create_shared_table(Settings(), replace(room_of(GAME, self.players[:1]), listed=True))
        self.it = TableHarness(store.load_shared_table(self.code), seed)

    def person(self, player):
        return self.it.saved.room.find(player)

    def blocked_either_way(self, player, other):
        return (player, other) in self.blocks or (other, player) in self.blocks

    def step(self):
        """Takes a random step, and checks who was sent away by it."""
        player = self.chance.choice(self.players)
        at_table = [self.block, self.unblock, self.play, self.play, self.deal, self.deal, self.go, self.remove]
        action = self.chance.choice(at_table if player in self.pages else [self.connect, self.connect, self.unblock])
        deal_before, before = self.deal_number, dict(self.pages)
        action(player)
        self.store.keep(self.it)
        if self.it.saved.id in self.store.take_notices():
            self.it.handle(ProfilesChanged(self.store.profiles_at(self.it.saved.id)))
        for gone in [it for it, page in self.pages.items() if page.closed]:
            if self.pages.pop(gone).latest["refused"]["code"] == "removed":
                assert gone in self.removed
            else:
                assert action in (self.deal, self.play, self.connect, self.go, self.remove)
                assert any((gone, other) in self.blocks for other in {*before, *self.pages, player})
                self.met["the blocker left"] += 1
        if self.deal_number != deal_before:
            assert not any(self.blocked_either_way(one, other) for one in self.pages for other in self.pages)
        for one, page in self.pages.items():
            blocked = {other for blocker, other in self.blocks if blocker == one and self.person(other)}
            assert set(page.room["blocked"]) == {self.person(other).id for other in blocked}

    @property
    def deal_number(self):
        return self.it.saved.deal.number if self.it.saved.deal else 0

    def connect(self, player):
        deal, known = self.it.saved.deal, self.person(player)
        in_the_deal = known and deal and not deal.outcomes and known.id in deal.accounts
        others = [it.player for it in self.it.saved.room.members]
        blocked = any(self.blocked_either_way(player, other) for other in others)
        offered = self.public and self.store.find_seat(player, GAME, Settings(), 4) == self.code
        page = self.it.connect(player, stranger=True, profile=self.store.profile(player, True))
        if page.heard[0].get("code") == "kept_apart":
            assert (blocked, bool(in_the_deal), offered) == (True, False, False)
            assert not (known and known.id == self.it.saved.room.maker)
            self.met["kept apart"] += 1
        elif page.heard[0].get("code") == "removed":
            assert player in self.removed
        else:
            assert offered or not (self.public and in_the_deal)
            self.pages[player] = page
            self.met["came back to a deal in spite of a block"] += bool(blocked and in_the_deal)

    def go(self, player):
        page = self.pages.pop(player)
        if self.chance.random() < 0.5:
            page.try_to("remove", person=self.person(player).id)
        else:
            page.leave()
            self.it.wait(GRACE_S)

    def block(self, player):
        if others := [it for it in self.it.saved.room.people if it.player != player]:
            other = self.chance.choice(others)
            self.store.keep(self.it)
            self.store.block(player, other.player, other.name)
            self.pages[player].send("block", person=other.id)
            self.blocks.add((player, other.player))

    def unblock(self, player):
        for blocked in self.store.blocks(player):
            self.store.unblock(player, blocked.number)
            self.met["lifted"] += 1
        self.blocks = {pair for pair in self.blocks if pair[0] != player}

    def remove(self, player):
        others = [it for it in self.it.saved.room.members if it.player != player]
        if others and self.chance.random() < 0.2:
            other = self.chance.choice(others)
            if self.pages[player].try_to("remove", person=other.id) is None:
                self.removed.add(other.player)
                assert other.id == MAKER or self.person(other.player).gone == "removed"

    def play(self, _):
        self.it.wait(2)
        for page in self.pages.values():
            if not page.closed and page.state and page.state["scene"]["legal"]:
                page.move(page.state["scene"]["legal"][0])

    def deal(self, _):
        for page in self.pages.values():
            if not page.closed:
                page.try_to("new_deal")


@pytest.mark.parametrize("public", [False, True])
@pytest.mark.parametrize("seeds", [range(4), pytest.param(range(4, 40), marks=pytest.mark.full)])
def test_the_blocker_leaves_after_the_deal_and_only_remove_ejects_anyone(store, public, seeds):
    met = Counter()
    for seed in seeds:
        model = BlockingModel(store, public, seed)
        for _ in range(80):
            model.step()
        for page in model.pages.values():
            page.leave()
        model.it.wait(1000)
        store.keep(model.it)
        store.save_as(store.load_shared_table(model.code), listing=None)
        store.now += 60
        for table in store.listed_tables_to_run().values():  # where Play now sent those who were kept from this one
            store.save_as(store.load_shared_table(table), listing=None)
        met += model.met
    assert set(met) == {"the blocker left", "kept apart", "lifted", "came back to a deal in spite of a block"}
