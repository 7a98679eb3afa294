"""Strangers are treated fairly, on SQLite and on PostgreSQL: ratings, erasing, invitations and notices."""

import pytest
from msgspec.structs import replace

from chieubai.store.sql import ratings
from chieubai.table.attendance import GRACE_S
from chieubai.table.saved import PublicNameAndBlocks, Settings
from tests.store.stores import won
from tests.store.test_community import rated_deal, seated
from tests.table.harness import MINH, TableHarness, room_of
from tests.tienlen.deals import about_to_freeze, dealt

on_both = pytest.mark.parametrize("store", ["on_a_server", "in_postgres"], indirect=True)

SURE_WIN = "3S 4S 5S 6S 7S 8S 9S TS JS QS KS 2S 2H"


def left_to_the_cpus(store, *people):
    """The first of them is dealt a hand that can't lose, and nobody makes a move."""
    it = store.evening(store.load_shared_table(seated(store, *people)), dealt(SURE_WIN))
    for page in [it.connect(player, profile=store.profile(player)) for player in people]:
        page.leave()
    it.until(lambda: not it.table.is_listed)
    store.keep(it)
    return [outcome.coins for outcome in it.saved.deal.outcomes]


@on_both
def test_a_deal_can_only_lower_the_rating_of_someone_who_made_no_move(store, monkeypatch):
    monkeypatch.setattr(ratings, "ESTABLISHED", 1)
    coins = left_to_the_cpus(store, "lan", "minh")
    lan, minh = (store.player_ratings(player)["tienlen"] for player in ("lan", "minh"))
    assert coins[0] > coins[1]
    assert (lan.points, minh.points < 1500, lan.deals, minh.deals) == (1500, True, 0, 0)
    assert (store.leaderboard("tienlen", 9), store.past_deals("lan", None, 1)[0].rated.change) == ([], 0)


@on_both
def test_equal_ratings_share_a_rank(store, monkeypatch):
    monkeypatch.setattr(ratings, "ESTABLISHED", 1)
    rated_deal(store, "lan", "minh")
    rated_deal(store, "hoa", "tam")
    assert [leader.rank for leader in store.leaderboard("tienlen", 9)] == [1, 1, 3, 3]


@on_both
def test_erasing_in_mid_deal_leaves_the_deal_rated_as_it_would_have_been(store, monkeypatch):
    monkeypatch.setattr(ratings, "ESTABLISHED", 1)
    for pair in (("minh", "a"), ("twin of minh", "b")):
        rated_deal(store, *pair)
    rated_deal(store, "twin of lan", "twin of minh")
    store.evening(store.load_shared_table(code := seated(store, "lan", "minh")), about_to_freeze())
    store.erase("minh")
    it = TableHarness(store.load_shared_table(code))
    it.connect("lan", profile=store.profile("lan")).move("2S 2H")
    store.keep(it)
    assert store.player_ratings("lan") == store.player_ratings("twin of lan") != {}
    assert len(store.leaderboard("tienlen", 9)) == 5
    assert store.player_ratings(it.saved.room.people[1].player) == {}


@pytest.mark.parametrize("store", ["on_a_server"], indirect=True)
def test_an_erased_name_is_in_none_of_the_databases_files(store, tmp_path):
    def files_with_it():
        return [file.name for file in tmp_path.iterdir() if b"Zebedee" in file.read_bytes()]

    store.rename("lan", "Zebedee")
    for _ in range(12):
        rated_deal(store, "lan", "minh")
    store.block("minh", "lan", "Zebedee")
    assert "db-wal" in files_with_it()
    store.erase("lan")
    assert files_with_it() == []


@on_both
def test_an_unlisted_table_has_a_new_code_and_the_old_one_serves_only_those_who_sat_there(store):
    old = store.create_shared_table(Settings(), replace(room_of("tienlen", ["host", "left"], 2), listed=True))
    it = store.evening(store.load_shared_table(old), dealt(rules="players=2"))
    host = it.connect("host")
    it.connect("left").try_to("remove", person=MINH)
    it.connect("watching", stranger=True, watch=True)
    it.connect("looked in", stranger=True, watch=True).leave()
    it.wait(GRACE_S)
    host.send("settings", listed=False)
    store.keep(it)
    new = store.find_shared_table(old, "host").code
    people = ["host", "left", "watching", "looked in", "saw the list"]
    assert [bool(store.find_shared_table(old, player)) for player in people] == [True, True, True, False, False]
    assert (new != old, store.find_shared_table(new, "invited").id) == (True, it.saved.id)
    assert [it.code for it in store.shared_tables("host", 9)] == [new]
    assert (store.shared_tables("looked in", 9), new in str(store.export_player("looked in"))) == ([], False)


@on_both
def test_a_table_that_a_ban_takes_off_the_list_has_a_new_code(store):
    old = store.create_shared_table(Settings(), replace(room_of("tienlen", ["host", "guest"]), listed=True))
    store.ban("host", True)
    assert (store.find_shared_table(old, "saw the list"), store.find_shared_table(old, "guest").code != old) == (
        None,
        True,
    )


@on_both
def test_a_table_is_given_notice_once_of_each_change_to_its_peoples_profiles(store):
    table = store.shared("lan", "minh")
    store.evening(store.shared("hoa"), won())
    changes = [
        lambda: store.rename("lan", "Lan"),
        lambda: store.block("lan", "minh", "Minh"),
        lambda: store.replace_name("minh", "Minh"),
        lambda: store.ban("minh", True),
    ]
    for change in changes:
        change()
        assert (store.take_notices(), store.take_notices()) == ([table.id], [])
    assert store.profiles_at(table.id) == {
        "lan": PublicNameAndBlocks("Lan", blocks=frozenset(["minh"])),
        "minh": PublicNameAndBlocks("Minh", banned=True, blockers=frozenset(["lan"])),
    }
    store.erase("lan")
    assert store.take_notices() == [table.id]
