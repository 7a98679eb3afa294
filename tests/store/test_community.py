"""Tests the rest of the stores' contract: owners, public tables, ratings, blocks, and what is saved about a player."""

import json

import pytest
from msgspec.structs import replace

from chieubai.coach.puzzles import PuzzleAttemptSummary
from chieubai.coach.review import ReviewTotals
from chieubai.core.refusal import Refusal
from chieubai.store.errors import StaleTable
from chieubai.store.sql import moderation, players, ratings
from chieubai.store.sql.players import ANONYMOUS
from chieubai.table.saved import LobbyListing, Settings, TableChange
from tests.store.stores import won
from tests.table.harness import LAN, MINH, TableHarness, with_deal
from tests.tienlen.deals import about_to_freeze, cut_coming, dealt, play

CUT = "3S 3C 4S 4C 5S 5C"
pytestmark = pytest.mark.parametrize("store", ["on_a_server", "in_postgres"], indirect=True)


def seated(store, *people):
    """Seats the people at a public table with no deal yet, and returns its code."""
    code = store.find_seat(people[0], "tienlen", Settings(), 4)
    room = (table := store.load_shared_table(code)).room.copy()
    for player in people:
        room.admit(player, store.profile(player, True).name, 4)
    here = tuple(person.id for person in room.people)
    store.save_as(table, room=room, listing=LobbyListing(4 - len(here), here))
    return code


def rated_deal(store, *people):
    """Plays a rated deal, which the first of the people wins. Returns the table's code."""
    it = store.evening(store.load_shared_table(code := seated(store, *people)), about_to_freeze())
    pages = [it.connect(player, profile=store.profile(player)) for player in people]
    pages[0].move("2S 2H")
    for page in pages:
        page.leave()
    it.until(lambda: not it.table.is_listed)
    store.keep(it)
    return code


def test_a_save_from_a_stale_copy_changes_nothing(store):
    table = store.open_own_table("lan", "tienlen", "own")
    newer = store.save_as(table, settings=Settings("hard"), version=1)
    with pytest.raises(StaleTable):
        store.save(TableChange(table, with_deal(replace(table, version=1), won())))
    assert store.open_own_table("lan", "tienlen", "own") == newer


def test_seats_are_found_four_to_a_table_and_kept_for_a_few_seconds(store):
    codes = [store.find_seat(str(number), "tienlen", Settings(), 4) for number in range(5)]
    assert (len(set(codes[:4])), codes[4] in codes[:4], store.find_seat("0", "tienlen", Settings(), 4)) == (
        1,
        False,
        codes[0],
    )
    assert store.find_seat("0", "tusac", Settings(), 4) not in codes
    store.now += 11
    assert store.find_seat("late", "tienlen", Settings(), 4) == codes[0]
    assert (set(codes) < set(store.listed_tables_to_run().values()), store.lobby_tables("late", 9)) == (True, [])


def test_the_fullest_table_is_chosen_unless_a_block_stands_either_way(store):
    three = seated(store, "lan", "minh", "hoa")
    for player in ("ut", "tam"):
        store.profile(player, True)
    store.block("tam", "minh", "Minh")
    store.block("hoa", "ut", "Út")
    other = store.find_seat("tam", "tienlen", Settings(), 4)
    assert (other != three, store.find_seat("ut", "tienlen", Settings(), 4)) == (True, other)
    assert [len(store.lobby_tables(player, 9)) for player in ("tam", "ut", "vy")] == [0, 0, 1]
    assert [store.find_seat(player, "tienlen", Settings(), 4) for player in ("vy", "lan")] == [three, three]
    store.block("an", "tam", "Tâm")  # who has only been promised a seat
    assert store.find_seat("an", "tienlen", Settings(), 4) not in (three, other)
    (blocked,) = store.blocks("tam")
    store.unblock("lan", blocked.number)
    assert (blocked.name, store.profile("tam").blocks) == ("Minh", {"minh"})
    store.unblock("tam", blocked.number)
    assert len(store.lobby_tables("tam", 9)) == 1


def test_a_leaver_is_sent_back_to_their_deal(store):
    it = store.evening(store.load_shared_table(code := seated(store, "lan", "minh")), dealt())
    it.connect("minh")
    it.connect("lan").try_to("remove", person=LAN)
    for other in "abc":
        it.connect(other)
    store.keep(it)
    store.block("minh", "lan", "Lan")
    assert (
        store.find_seat("lan", "tienlen", Settings(), 4),
        store.find_seat("new", "tienlen", Settings(), 4) != code,
    ) == (code, True)


def test_the_list_has_rules_and_people_and_only_tables_that_asked_to_be_in_it(store):
    seated(store, "lan")
    store.shared("Hidden")
    listed = store.shared("Hoa", "Away")
    store.save_as(listed, settings=Settings(rules="count"), listing=LobbyListing(2, (LAN,)))
    found = [(it.public, it.rules, it.free_seats, [one.name for one in it.people]) for it in store.lobby_tables("x", 9)]
    assert found == [(False, "count", 2, ["Hoa"]), (True, "standard", 3, [store.profile("lan").name])]


def test_a_deal_is_rated_once_and_only_among_people_at_a_public_table(store):
    rated_deal(store, "alone")
    store.evening(store.shared("lan", "minh"), won())
    assert store.player_ratings("alone") == store.player_ratings("lan") == {}
    rated_deal(store, "lan", "minh")
    lan, minh = (store.player_ratings(player)["tienlen"] for player in ("lan", "minh"))
    assert (lan.deals, lan.established, lan.points > 1500, lan.points + minh.points) == (1, False, True, 3000)
    rated = store.past_deals("minh", None, 1)[0].rated
    assert (rated.points, rated.change, store.leaderboard("tienlen", 9)) == (minh.points, minh.points - 1500, [])
    table = store.load_shared_table(seated(store, "minh", "new"))
    assert store.table_ratings(table.id) == {LAN: minh}


def test_the_leaderboard_has_established_players_who_are_not_banned(store, monkeypatch):
    monkeypatch.setattr(ratings, "ESTABLISHED", 2)
    for other in ("minh", "minh", "hoa"):
        rated_deal(store, "lan", other)

    def leaders():
        return [store.find_player(it.name) for it in store.leaderboard("tienlen", 9)]

    assert (leaders(), store.leaderboard("tusac", 9)) == (["lan", "minh"], [])
    store.ban("lan", True)
    assert leaders() == ["minh"]
    store.ban("lan", False)
    assert leaders() == ["lan", "minh"]


@pytest.mark.parametrize(
    "name", ["ba ngoai", "BÀ-NGOẠI!", "B\u0430 Ng0ại", "\u0412à NGOẠ\u0406", "Lan (CPU)", "x (bot)", ANONYMOUS]
)
def test_no_two_public_names_read_alike(store, name):
    store.rename("lan", "Bà  Ngoại")
    with pytest.raises(Refusal, match="taken"):
        store.rename("minh", name)
    store.rename("lan", "Ba Ngoai")
    assert (store.profile("lan", True).name, store.profile("minh").name) == ("Ba Ngoai", "")


def test_blocks_have_a_limit(store, monkeypatch):
    monkeypatch.setattr(players, "MAX_BLOCKS", 1)
    store.shared("a", "b")
    store.block("lan", "erased", "Kept nowhere")
    store.block("lan", "a", "A")
    with pytest.raises(Refusal, match="at most"):
        store.block("lan", "b", "B")


def test_the_operators_new_name_reaches_public_deals_and_no_private_table(store, monkeypatch):
    monkeypatch.setattr(moderation, "ROWS_AT_ONCE", 1)
    store.rename("lan", 'Rude \\1"')
    codes, private = [rated_deal(store, "lan", "minh") for _ in range(2)], store.shared("lan")
    before = store.load_shared_table(codes[0])
    store.replace_name(store.find_player("rude 1"), "Polite")
    for past in store.past_deals("minh", None, 9):
        assert ('[Player0 "Polite"]' in past.record, "Rude" in past.record) == (True, False)
        assert store.find_deal("minh", past.record, 1).record == past.record
    assert store.find_player("polite", codes[1]) == "lan"
    store.save_as(private, settings=Settings("hard"))
    with pytest.raises(StaleTable):
        store.save_as(before, settings=Settings("hard"))


def test_a_ban_unseats_a_guest_and_unlists_a_host(store):
    public = seated(store, "minh", "lan")
    room = replace(store.shared("lan", "hoa").room, listed=True)
    hosted = store.create_shared_table(Settings(), room)
    store.save_as(store.load_shared_table(hosted), listing=LobbyListing(2, (LAN, MINH)))
    store.ban("lan", True)
    assert [person.gone for person in store.load_shared_table(public).room.people] == [None, "left"]
    table = store.load_shared_table(hosted)
    assert (table.room.listed, table.listing, len(table.room.members)) == (False, None, 2)
    assert (store.profile("lan").banned, store.profile("minh").banned) == (True, False)


def test_after_a_hosts_ban_the_reported_code_names_its_people_but_lets_no_watcher_in(store):
    room = replace(store.shared("lan", "hoa", "tam").room, listed=True)
    room.people[2] = replace(room.people[2], seat=None)
    reported = store.create_shared_table(Settings(), room)
    store.ban("lan", True)
    assert [store.find_player(person.name, reported) for person in room.people] == ["lan", "hoa", "tam"]
    assert [store.find_shared_table(reported, player) is not None for player in ("hoa", "tam")] == [True, False]


def full_export(store, player):
    return store.export_player(player) | {"deals": store.export_deals(player, 0, 99)}


@pytest.fixture
def shared_code(store):
    """Has Lan do a little of everything, and returns the code of a private table with a deal in hand."""
    store.rename("lan", "Bà Lan")
    rated_deal(store, "lan", "minh")
    store.save_review_totals(store.past_deals("lan", None, 1)[0].id, 0, ReviewTotals(2.5, [], 1, 2.5))
    store.evening(store.open_own_table("lan", "tienlen", "own"), won())
    store.save_attempts("lan", {"tienlen 1": PuzzleAttemptSummary(5)})
    store.shared("hoa")
    store.block("lan", "hoa", "Hoa")
    store.block("tam", "lan", "Bà Lan")
    room = store.shared("minh").room
    room.admit("lan", "Dì Lan", 4)
    it = store.evening(store.load_shared_table(code := store.create_shared_table(Settings(), room)), dealt("3S"))
    it.connect("minh").move("3S")
    store.keep(it)
    return code


def test_an_export_has_everything_but_the_cards_of_a_deal_in_hand(store, shared_code):
    kept = full_export(store, "lan")
    counts = {"player": 1, "ratings": 1, "blocked": 1, "own_tables": 1, "shared_tables": 2, "puzzles": 1, "deals": 3}
    assert {part: len(rows) for part, rows in kept.items()} == counts | {"score_sheets": 0}
    assert (kept["player"], kept["own_tables"][0]["coins"]) == ([{"name": "Bà Lan", "banned": False}], 1210)
    assert [(bool(deal["record"]), deal["loss"]) for deal in kept["deals"]] == [
        (True, 2.5),
        (True, None),
        (False, None),
    ]
    assert store.export_deals("lan", kept["deals"][0]["id"], 1) == kept["deals"][1:2]


def test_erasing_leaves_no_trace_and_other_peoples_deals_whole(store, shared_code, monkeypatch):
    monkeypatch.setattr(moderation, "ROWS_AT_ONCE", 1)
    rating, before = store.player_ratings("minh"), store.load_shared_table(shared_code)
    store.erase("lan")
    assert (store.has_player("lan"), any(full_export(store, "lan").values()), store.find_player("Bà Lan")) == (
        False,
        False,
        None,
    )
    table, (past,) = store.load_shared_table(shared_code), store.past_deals("minh", None, 9)
    assert "Lan" not in json.dumps([full_export(store, other) for other in ("minh", "tam")]) + repr(table)
    assert "'lan'" not in repr(table)
    assert (ANONYMOUS in past.record, store.find_deal("minh", past.record, 1), store.player_ratings("minh")) == (
        True,
        past,
        rating,
    )
    with pytest.raises(StaleTable):
        store.save_as(before, settings=Settings("hard"))
    assert TableHarness(table).connect("minh").state["names"] == ["minh", ANONYMOUS, None, None]


def test_play_now_keeps_rule_sets_apart(store):
    standard, traditional = Settings(), Settings(rules="traditional")
    codes = [
        store.find_seat(player, "tusac", rules, 4)
        for player, rules in zip("abcd", [standard, traditional] * 2, strict=True)
    ]
    assert (codes[0] == codes[2], codes[1] == codes[3], codes[0] == codes[1]) == (True, True, False)
    assert store.load_shared_table(codes[1]).settings == traditional


def test_a_deal_that_makes_way_moves_with_its_coins_to_its_players_own_table(store):
    it = store.evening(store.load_shared_table(code := seated(store, "lan")), play(cut_coming(), CUT))
    assert it.saved.deal.transfers
    record, purses = it.saved.deal.record, sorted(it.saved.purses.values())
    lan, _ = (it.connect(player, profile=store.profile(player, True)) for player in ("lan", "minh"))
    lan.send("new_deal")
    store.keep(it)
    assert set(store.load_shared_table(code).purses.values()) == {1000}
    (own,) = (table for table in store.shared_tables("lan", 10) if table.code != code)
    moved = store.load_shared_table(own.code)
    assert (own.in_hand, own.others, sorted(moved.purses.values())) == (True, [], purses)
    assert (moved.deal.record.count("\n0: "), store.past_deals("lan", None, 10)) == (record.count("\n0: "), [])
