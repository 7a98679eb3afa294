"""Tests what every store must do. Add a new kind of store to `stores.py`."""

import pytest
from msgspec.structs import replace

from chieubai.coach.puzzles import PuzzleAttemptSummary
from chieubai.coach.review import Mistake, ReviewTotals
from chieubai.store.errors import StaleTable
from chieubai.store.models import DAY_S
from chieubai.store.sql.cleanup import IDLE_S, SETTINGS_KEPT_S, UNPLAYED_S
from chieubai.store.sql.table_codes import CODE_DIGITS
from chieubai.table.match import Match
from chieubai.table.saved import AssistedMove, Settings, TableChange
from tests.store.stores import STORES, won
from tests.table.harness import LAN, MINH, START, room_of, with_deal
from tests.table.test_random_sessions import random_session
from tests.tienlen.deals import about_to_freeze, dealt

pytestmark = pytest.mark.parametrize("store", STORES, indirect=True)


def test_a_players_own_tables_are_listed_with_their_matches_and_none_is_made(store):
    assert (store.own_tables("lan"), store.has_player("lan")) == ([], False)
    unplayed, _ = (store.open_own_table("lan", "tusac", mode) for mode in ("own", "practice"))
    table = store.open_own_table("lan", "tienlen", "own")
    store.save(TableChange(table, table := replace(with_deal(table, won()), match=Match(5, 1, 2, {0: 30, 1: -30}))))
    assert (store.own_tables("lan"), store.own_tables("hoa")) == ([table, unplayed], [])
    store.save_as(table, match=None)
    assert store.own_tables("lan")[0].match is None


def test_a_player_has_one_table_for_each_game_and_mode(store):
    assert not store.has_player("lan")
    kinds = [("lan", "tienlen", "own"), ("lan", "tusac", "own"), ("lan", "tienlen", "guided"), ("hoa", "tusac", "own")]
    tables = [store.open_own_table(*kind) for kind in kinds]
    assert ([store.open_own_table(*kind) for kind in kinds], len({table.id for table in tables})) == (tables, 4)
    assert (store.has_player("lan"), tables[2].mode, tables[2].settings, tables[2].deal) == (
        True,
        "guided",
        Settings(),
        None,
    )


def test_practice_has_the_own_tables_settings_unless_its_own_are_newer(store):
    def level(mode):
        return store.open_own_table("lan", "tienlen", mode).settings.level

    def choose(mode, level):
        store.save_as(store.open_own_table("lan", "tienlen", mode), settings=Settings(level))

    choose("own", "hard")
    assert level("practice") == "hard"
    choose("practice", "easy")
    assert (level("own"), level("practice"), level("guided")) == ("hard", "easy", "hard")
    choose("own", "medium")
    assert level("practice") == "medium"


@pytest.mark.parametrize("seeds", [range(12), pytest.param(range(12, 40), marks=pytest.mark.full)], ids=str)
def test_whatever_an_evening_saves_is_loaded_again(store, seeds):
    for seed in seeds:
        changes = random_session(seed, happenings=60).changes
        if not changes:
            continue
        first = changes[0].before
        if first.room and first.room.public and not store.rates:
            continue
        code = first.room and store.create_shared_table(first.settings, first.room)

        def load():
            return store.load_shared_table(code) if code else store.open_own_table(str(seed), first.game, first.mode)  # noqa: B023

        table = store.save_as(load(), settings=first.settings)
        for change in changes:
            after = replace(change.after, id=table.id, seen={n: int(at) for n, at in change.after.seen.items()})
            store.save(TableChange(table, after, change.ended))
            table = load()
            assert replace(table, purses={n: table.purses[n] for n in after.purses}) == after, seed


def test_a_change_is_saved_whole_or_not_at_all(store):
    table = store.open_own_table("lan", "tienlen", "own")
    store.evening(table, won())
    before = store.open_own_table("lan", "tienlen", "own")
    with pytest.raises(StaleTable):  # this deal's number is taken
        store.save(TableChange(table, with_deal(replace(table, settings=Settings("hard")), dealt(), [1, 2, 3, 4])))
    assert store.open_own_table("lan", "tienlen", "own") == before


def test_a_shared_table_is_found_by_its_code_and_its_people_next_year_too(store):
    code = store.create_shared_table(Settings(), room_of("tusac", ["Lan", "Minh", "Hoa"]))
    assert (len(code), code.isdigit(), store.load_shared_table("0"), store.has_player("Hoa")) == (
        CODE_DIGITS,
        True,
        None,
        True,
    )
    (room := (table := store.load_shared_table(code)).room.copy()).dismiss(MINH, "left")
    store.save_as(table, room=room)
    store.now += DAY_S
    later = store.create_shared_table(Settings(), room_of("tienlen", ["Hoa"]))
    listed = [(it.code, it.game, it.others) for it in store.shared_tables("Hoa", 9)]
    assert listed == [(later, "tienlen", []), (code, "tusac", ["Lan"])]
    assert (store.shared_tables("Minh", 9), len(store.shared_tables("Hoa", 1))) == ([], 1)
    store.evening(store.load_shared_table(later), won())
    store.now += 400 * DAY_S
    store.clear_unplayed(set())
    assert (store.find_shared_table(code, "Hoa"), [it.code for it in store.shared_tables("Hoa", 9)]) == (None, [later])
    assert (store.find_shared_table(later, "Hoa").been_there, store.load_shared_table(later).purses[LAN]) == (
        True,
        1210,
    )


def test_past_deals_are_those_that_the_player_had_a_seat_in_and_that_have_ended(store):
    it = store.evening(store.open_own_table("Minh", "tienlen", "own"), about_to_freeze())
    (me := it.connect()).send("hint")
    assert store.keep(it) or store.past_deals("Minh", None, 9) == []
    me.move("2S 2H")
    store.keep(it)
    store.evening(store.open_own_table("Minh", "tienlen", "practice"), won())
    store.evening(store.shared("Lan", "Minh", "Hoa", "Tâm", "Út"), won())
    shared, own = store.past_deals("Minh", None, 9)
    assert (shared.mode, shared.seat, shared.outcome.coins, shared.dealt_at) == ("shared", 1, -80, START)
    assert (own.mode, own.level, own.aids, own.record) == (
        "own",
        "medium",
        (AssistedMove(0, 1, "hint"),),
        it.deals[1].record,
    )
    assert (store.past_deals("Minh", None, 1), store.past_deals("Minh", shared.id, 9)) == ([shared], [own])
    assert store.past_deals("Út", None, 9) == store.past_deals("nobody", None, 9) == []


def test_the_scoreboard_is_by_account(store):
    it = store.evening(table := store.shared("Lan", "Minh"), won())
    guests = it.connect("Lan"), it.connect("Minh")
    guests[0].send("settings", rules="instant_wins=off")
    for guest in guests * 2:
        guest.send("new_deal")
    store.keep(it)
    first, second = store.scoreboard(table.id, 3, 9)
    assert (first.deal, first.void, first.coins) == (1, False, {LAN: 210, MINH: -80, 2: -60, 3: -70})
    assert (second.void, set(second.coins.values()), store.scoreboard(table.id, 3, 1)) == (True, {0}, [second])


def test_review_totals_are_kept_for_the_players_own_seat(store):
    table = store.open_own_table("lan", "tienlen", "own")
    store.save(TableChange(table, table := with_deal(table, won(), [-500])))
    record, marks = table.deal.record, ReviewTotals(2.5, [Mistake(4, "breaks", 2.5, False)], 0.5, 1.0)
    for player, text, seat in (("hoa", record, 0), ("lan", record, 1), ("lan", record + "#", 0)):
        assert store.find_deal(player, text, seat) is None
    past = store.find_deal("lan", record, 0)
    assert (store.unreviewed_deals("lan", 9), store.results("lan", "tienlen")[0].totals) == ([past], None)
    store.save_review_totals(past.id, 0, marks)
    (result,), (deal,) = store.results("lan", "tienlen"), store.deals_with_mistakes("lan", 9)
    assert (result.outcome.coins, result.purse_change, result.totals) == (210, 1500, marks)
    assert (deal.loss, deal.mistakes, store.results("lan", "tusac")) == (2.5, marks.mistakes, [])
    assert (store.unreviewed_deals("lan", 9), store.recent_review_totals("lan", "tienlen", 9)) == ([], [marks])


def test_results_have_shared_and_daily_deals_and_none_that_went_unplayed(store):
    store.evening(store.shared("lan"), won())
    store.evening(store.open_own_table("lan", "tienlen", "daily"), won())
    it = store.evening(store.open_own_table("lan", "tienlen", "own"), dealt())
    it.connect().send("new_deal")
    store.keep(it)
    assert [(result.outcome.coins, result.purse_change) for result in store.results("lan", "tienlen")] == [
        (210, None)
    ] * 2
    assert (len(store.unreviewed_deals("lan", 9)), len(store.unreviewed_deals("lan", 2))) == (2, 1)
    assert [store.daily_coins("lan", game) for game in ("tienlen", "tusac")] == [{1: 210}, {}]


def test_attempts_at_puzzles_are_kept_in_order_and_keep_their_player(store):
    store.open_own_table("lan", "tienlen", "own")
    store.save_attempts("lan", {"a": PuzzleAttemptSummary(5), "b": PuzzleAttemptSummary(5, True, 1)})
    store.save_attempts("lan", {"a": PuzzleAttemptSummary(6, True, 2)})
    store.now += SETTINGS_KEPT_S
    store.clear_unplayed(set())
    assert list(store.attempts("lan").items()) == [
        ("b", PuzzleAttemptSummary(5, True, 1)),
        ("a", PuzzleAttemptSummary(6, True, 2)),
    ]
    assert (store.attempts("hoa"), store.own_tables("lan")) == ({}, [])


def test_only_what_nobody_played_is_cleared_away_and_only_in_time(store):
    tables = {
        name: store.open_own_table(name, "tienlen", "own") for name in ("visitor", "chooser", "watching", "player")
    }
    for name in ("visitor", "watching"):
        store.evening(tables[name], dealt())
    store.save_as(tables["chooser"], settings=Settings("hard"))
    store.save_as(store.open_own_table("practiser", "tienlen", "own"), settings=Settings("hard"))
    store.evening(store.open_own_table("practiser", "tienlen", "practice"), won())
    it = store.evening(tables["player"], dealt("3S"))
    (me := it.connect()).send("settings", rules="instant_wins=off")
    me.move("3S")
    for _ in range(2):
        me.send("new_deal")
    store.keep(it)
    store.evening(store.shared("Idle", "player"), dealt())
    store.evening(store.shared("Winner"), won())
    everyone = [*tables, "Idle", "Winner"]

    def left_after(seconds):
        store.now = START + seconds
        store.clear_unplayed({tables["watching"].id})
        return {name for name in everyone if not store.has_player(name)}, len(store.past_deals("player", None, 9))

    assert left_after(UNPLAYED_S - 1) == (set(), 2)
    assert left_after(UNPLAYED_S + 2 * DAY_S) == ({"visitor"}, 1)
    assert left_after(IDLE_S + 2 * DAY_S) == ({"visitor", "Idle"}, 1)
    assert left_after(SETTINGS_KEPT_S + 2 * DAY_S) == ({"visitor", "Idle", "chooser"}, 1)
    assert store.open_own_table("practiser", "tienlen", "practice").settings.level == "hard"
    assert (store.open_own_table("player", "tienlen", "own"), len(store.past_deals("Winner", None, 9))) == (it.saved, 1)


def test_opening_a_table_keeps_it_from_being_cleared(store):
    store.evening(store.open_own_table("lan", "tienlen", "own"), dealt())
    store.now += 2 * UNPLAYED_S
    table = store.open_own_table("lan", "tienlen", "own")
    store.clear_unplayed(set())
    assert store.open_own_table("lan", "tienlen", "own") == table
