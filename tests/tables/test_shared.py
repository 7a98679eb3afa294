"""A shared table, with its clocks wound down to hundredths of a second."""

import asyncio
from random import Random

import msgspec
import pytest

from chieubai.game.deal import SPECTATOR
from chieubai.game.parsing import read_records
from chieubai.game.refusal import Refusal
from chieubai.game.replay import resume
from chieubai.registry import GAMES
from chieubai.tables import attendance, shared
from chieubai.tables.company import clean_name
from tests.game.test_conformance import moments, twin_of
from tests.tables.evening import LAN, MINH, refused, until
from tests.tienlen.deals import about_to_freeze, dealt, play
from tests.tusac import deals as tusac


def test_the_host_deals_when_people_have_gathered_and_a_latecomer_sits_at_the_next_deal(evening):
    async def scenario(it):
        it.code = await it.lobby.make_table("lan", "tienlen", "Lan")
        lan, minh = await it.come("lan"), await it.come("minh", "Minh")
        await refused("name_needed", it.come("stranger"))
        await refused("not_host", it.table.new_deal(minh, 0))
        await it.table.change_settings(lan, {"rules": "instant_wins=off"})
        assert (lan.state, lan.company["started"]) == (None, False)
        await it.table.new_deal(lan, 0)
        hoa = await it.come("hoa", "minh")
        assert (hoa.state["seat"], hoa.state["scene"]["hand"]) == (SPECTATOR, "")
        await refused("not_seated", it.table.new_deal(hoa, 1))
        for guest in (lan, minh):
            await it.table.new_deal(guest, 1)
        assert (hoa.state["seat"], hoa.state["names"]) == (2, ["Lan", "Minh", "minh 2", None])

    evening(scenario)


def test_nobody_acts_for_another_seat_or_as_the_host(evening):
    async def scenario(it):
        lan, minh = await it.begin(dealt("3S"), "Lan", "Minh", hints=False)
        watcher = await it.come("hoa", "Hoa")
        await refused("no_hints", it.table.advise(lan, 1, 0, print))
        for other in (minh, watcher):
            await refused("not_your_turn", it.table.move(other, 1, 0, "3S"))
            await refused("still_playing", it.table.skip(other, 1))
            await refused("not_host", it.table.change_settings(other, {"hints": True}))
            await refused("not_host", it.table.dismiss(other, LAN))
            await refused("not_host", it.table.seat(other, LAN, None))
            await refused("not_host", it.table.seat(other, other.person, 0))
        assert (lan.state["turn"], lan.company["host"]) == (0, LAN)

    evening(scenario)


def test_a_new_deal_needs_everyone_and_a_finished_one_waits_only_so_long(evening, monkeypatch):
    monkeypatch.setattr(shared, "NEXT_DEAL_S", 0.05)

    async def scenario(it):
        lan, minh = await it.begin(about_to_freeze(), "Lan", "Minh")
        await it.table.new_deal(minh, 1)
        await until(lambda: lan.company["agreed"] == [MINH])
        await it.table.decline(lan)
        assert (minh.company["agreed"], minh.state["deal"], minh.latest("said")["phrase"]) == ([], 1, "play_on")
        await it.move(lan, "2S 2H")
        await it.table.new_deal(minh, 1)
        await until(lambda: lan.state["deal"] == 2)

    evening(scenario)


def test_a_purse_and_the_lead_follow_a_player_who_is_moved_and_the_game_can_change(evening):
    async def scenario(it):
        lan, minh = await it.begin(play(about_to_freeze(), "2S 2H"), "Lan", "Minh")
        await it.table.seat(lan, LAN, 1)
        await it.table.change_settings(lan, {"rules": "instant_wins=off"})
        for guest in (lan, minh):
            await it.table.new_deal(guest, 1)
        assert (lan.state["seat"], lan.state["purses"][:2], lan.state["scene"]["turn"]) == (1, [920, 1210], 1)
        coins = {LAN: 210, MINH: -80, 2: -60, 3: -70}
        assert (await it.table.scores())["deals"] == [{"deal": 1, "coins": coins, "void": False}]
        await it.table.change_settings(lan, {"game": "tusac"})
        for guest in (lan, minh):
            await it.table.new_deal(guest, 2)
        for guest in (lan, minh):
            await it.go(guest)
        again = (await it.come("Lan")).state
        assert (again["game"], again["rules"], again["purses"][1]) == ("tusac", "standard", 1210)

    evening(scenario)


def test_a_cpu_plays_for_someone_who_drops_out_and_the_host_passes_on(evening, monkeypatch):
    monkeypatch.setattr(attendance, "GRACE_S", 0.05)

    async def scenario(it):
        lan, minh = await it.begin(dealt(), "Lan", "Minh")
        await it.go(lan)
        await until(lambda: minh.state["scene"]["legal"])
        assert (minh.company["host"], minh.company["people"][0]["away"]) == (MINH, "dropped")
        lan = await it.come("Lan")
        await it.move(minh, "pass")
        await until(lambda: lan.state["scene"]["legal"])
        assert (lan.state["seat"], minh.company["people"][0]["away"], minh.company["host"]) == (0, None, LAN)

    evening(scenario)


@pytest.mark.parametrize("clock", [0, 15])
def test_nobody_can_hold_the_table_up_with_a_clock_or_without(evening, monkeypatch, clock):
    ahead, real = [0], shared.now
    monkeypatch.setattr(shared, "now", lambda: real() + ahead[0])

    async def scenario(it):
        lan, minh = await it.begin(dealt(), "Lan", "Minh", clock=clock)
        assert bool(minh.latest("clock")) == bool(clock)
        ahead[0] = clock or shared.PATIENCE_S
        await it.table.come_back(minh)
        await until(lambda: minh.state["scene"]["legal"])
        assert minh.company["people"][0]["away"] == "timed_out"
        await it.table.new_deal(minh, 1)
        assert minh.state["deal"] == 1  # running out of time is no agreement
        await it.table.come_back(lan)
        assert minh.company["people"][0]["away"] is None

    evening(scenario)


def test_a_new_clock_starts_from_now_and_each_game_keeps_its_rules(evening, monkeypatch):
    ahead, real = [0], shared.now
    monkeypatch.setattr(shared, "now", lambda: real() + ahead[0])

    async def scenario(it):
        lan, _ = await it.begin(dealt(rules="northern"), "Lan", "Minh")
        ahead[0] = 100
        for change in ({"clock": 15}, {"game": "tusac"}, {"game": "tienlen"}):
            await it.table.change_settings(lan, change)
        await asyncio.sleep(0.02)
        assert (lan.company["people"][0]["away"], lan.company["settings"]["rules"]) == (None, "northern")

    evening(scenario)


def test_only_as_many_absent_players_lose_their_seats_as_others_are_waiting(evening, monkeypatch):
    monkeypatch.setattr(attendance, "GRACE_S", 0.02)

    async def scenario(it):
        lan, minh, hoa, tam = await it.begin(play(about_to_freeze(), "2S 2H"), "Lan", "Minh", "Hoa", "Tâm")
        await it.come("late", "Late")
        for guest in (minh, hoa):
            await it.go(guest)
        await until(lambda: lan.company["people"][2]["away"])
        for guest in (lan, tam):
            await it.table.new_deal(guest, 1)
        assert lan.state["names"] == ["Lan", "Late", "Hoa", "Tâm"]

    evening(scenario)


def test_a_winner_who_must_count_is_given_time_to(evening):
    async def scenario(it):
        lan, minh = await it.begin(
            tusac.dealt("Hr", f"{tusac.EIGHTEEN} Rr Cr", rules="count=self"), "Lan", "Minh", offer=2
        )
        await it.move(lan, "discard Hr")
        await it.table.count(minh, 1, 1)
        assert minh.latest("clock")["seconds"] > 60
        await it.move(minh, "out 7")
        await until(lambda: lan.state["winner"] == 1)

    evening(scenario)


def test_a_removed_player_is_shut_out_and_a_cpu_finishes_their_deal(evening):
    async def scenario(it):
        lan, minh = await it.begin(dealt(leader=1), "Lan", "Minh")
        await it.table.dismiss(lan, MINH)
        await refused("removed", it.come("Minh", "Someone else"))
        await until(lambda: lan.state["scene"]["legal"])
        await refused("removed", it.table.move(minh, 1, lan.state["turn"], "pass"))
        assert minh.heard[-1]["code"] == "removed"

    evening(scenario)


@pytest.mark.parametrize(
    ("hand", "rules", "last_move"),
    [
        ("Rr Cr", "", "pass"),
        (f"{tusac.EIGHTEEN} Rr Cr", "count=self", "out"),
        ("Hr Hr Hr", "traditional", "take Hr Hr Hr"),
    ],
)
def test_when_an_offer_runs_out(evening, hand, rules, last_move):
    async def scenario(it):
        lan, minh = await it.begin(tusac.dealt("Hr", hand, rules=rules), "Lan", "Minh", offer=2)
        await it.move(lan, "discard Hr")
        await until(lambda: lan.state["turn"] > 1)
        (record,) = await it.database.run(lambda db: db.execute("SELECT record FROM deals").fetchone())
        assert (next(read_records(record)).moves[1], minh.company["people"][1]["away"]) == ((1, last_move), None)

    evening(scenario)


def test_an_offer_lasts_as_long_whoever_can_claim_and_anyone_may_lengthen_it_once(evening):
    async def scenario(it):
        lan, minh = await it.begin(tusac.dealt("Hr", "Rr Cr"), "Lan", "Minh", offer=10)
        await it.move(lan, "discard Hr")
        told, before = len(lan.heard), lan.latest("clock")
        await it.move(minh, "take Rr Cr")
        await asyncio.sleep(0.05)
        assert (len(lan.heard), before["may_wait"], lan.state["turn"]) == (told, True, 1)
        await it.table.wait(lan, 1, 1)
        await refused("no_waiting", it.table.wait(lan, 1, 1))
        assert minh.latest("clock")["seconds"] > before["seconds"]
        assert (lan.latest("clock")["may_wait"], minh.latest("clock")["may_wait"]) == (False, True)

    evening(scenario)


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("case", [*range(9), *(pytest.param(case, marks=pytest.mark.full) for case in range(9, 18))])
def test_no_byte_sent_to_a_seat_or_a_spectator_depends_on_a_hidden_card(evening, monkeypatch, name, case):
    """Each deal is played twice, up to its last move, with the hidden cards dealt differently."""
    clock = [0.0]
    for module in ("shared", "table"):
        monkeypatch.setattr(f"chieubai.tables.{module}.now", lambda: clock[0])
    monkeypatch.setattr(attendance, "GRACE_S", 1e9)
    monkeypatch.setattr(shared, "PATIENCE_S", 1e9)
    seat, seeds = (SPECTATOR, 0, 1)[case % 3], range(20 * case, 20 * case + 20)

    async def capture(it, deal, seat, last_turn):
        clock[0], game, moves = 0, GAMES[name].game, deal.record().moves
        guests = await it.begin(game.set_up(deal.record()), *"ABCD"[: deal.seats])
        guests.append(await it.come("watcher", "Watcher"))
        while moves or guests[0].state["turn"] < last_turn:
            if moves and guests[moves[0][0]].state["scene"]["legal"]:
                mover, move = moves.pop(0)
                await it.move(guests[mover], move)
            else:
                turn, clock[0] = guests[0].state["turn"], clock[0] + 100
                await it.table.come_back(guests[0])
                await until(lambda: guests[0].state["turn"] > turn)  # noqa: B023
        for guest in guests:
            await it.go(guest)
        return msgspec.json.encode(guests[seat].heard)

    def twins():
        chance = Random(0)
        for seed in seeds:
            for text in [deal.record().text() for deal in moments(name, seed) if not deal.over][-1:]:
                deal = resume(GAMES[name].game, text)
                others = (twin_of(name, deal, seat, chance) for _ in range(30))
                yield from ((deal, other) for other in others if other and other.record().tags != deal.record().tags)

    async def scenario(it):
        deal, other = next(twins())
        assert await capture(it, deal, seat, deal.turn) == await capture(it, other, seat, deal.turn)

    evening(scenario)


def test_a_fault_at_one_table_leaves_the_others_playing(evening, monkeypatch):
    async def scenario(it):
        (broken,) = await it.begin(dealt("3S"), "Lan")
        monkeypatch.setattr(it.table, "_step", None)
        await it.move(broken, "3S")
        await until(lambda: broken.latest("refused"))
        (other,) = await it.begin(dealt("3S"), "Minh")
        await it.move(other, "3S")
        await until(lambda: other.state["turn"] >= 4)

    evening(scenario)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  Bà \t Ngoa\u0323i\n", "Bà Ngoại"),
        ("\x1b[2JLan\u202e", "[2JLan"),
        ('<b>"]\n0: pass', '<b>"] 0: pass'),
        ("👵", "👵"),
        ("\u3164Lan\u2800", "Lan"),
        ("Mai (CPU)", "Mai (CPU) 2"),
    ],
)
def test_names_are_one_line_of_text_and_stay_text_in_the_record(evening, typed, name):
    async def scenario(it):
        (guest,) = await it.begin(dealt("3S"), typed)
        await it.move(guest, "3S")
        (text,) = await it.database.run(lambda db: db.execute("SELECT record FROM deals").fetchone())
        assert next(read_records(text)).tags["Player0"] == name

    evening(scenario)


@pytest.mark.parametrize("typed", ["", " \u200b\u200d ", "\u3164", "\u2800 \u2800", "\uffa0\u115f", "x" * 25])
def test_empty_and_endless_names_are_refused(typed):
    with pytest.raises(Refusal, match="name"):
        clean_name(typed)
