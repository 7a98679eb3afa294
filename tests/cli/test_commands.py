"""Tests the `replay`, `odds`, `bot` and `arena` commands, and the messages for wrong usage."""

import json
import shlex
import sys
from pathlib import Path

import pytest

from chieubai.registry import GAMES
from tests.hosting import chieubai
from tests.tienlen.deals import cut_coming, dealt
from tests.tusac import deals as tusac

DATA = Path(__file__).parents[1] / "data"


def answers(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.mark.parametrize("game", GAMES)
def test_every_worked_record_gives_its_answer(game):
    done = chieubai("replay", DATA / f"{game}.txt", "--json")
    assert answers(done) == [json.loads(line) for line in (DATA / f"{game}.jsonl").read_text().splitlines()]
    assert done.returncode == 0


def test_replay_tells_the_story():
    story = chieubai("replay", DATA / "tienlen.txt").stdout
    for line in ("seat 2 pays seat 0 10 (cut 2S)", "seat 0 is frozen", "wins at once with six pairs", "Seat 2 to move"):
        assert line in story


def test_a_bad_record_does_not_stop_the_rest():
    good = dealt("5S", "4H", moves="5S").record().text()
    done = chieubai("replay", "-", "--json", stdin=f'{good}1: 4H\n[Game "poker"]\n{good}[Void "yes"]')
    first, second, third = answers(done)
    assert first == {"error": "4H does not beat 5S", "line": 9}
    assert (second["line"], "unknown game 'poker'" in second["error"]) == (10, True)
    assert (done.returncode, third["void"], third["coins"]) == (1, True, [0, 0, 0, 0])


def test_a_records_text_cannot_drive_the_terminal():
    assert "\x1b" not in chieubai("replay", "-", stdin=dealt().record().text() + '[Note "\x1b[2J"]').stdout


@pytest.mark.parametrize(
    ("args", "status", "message"),
    [
        ("replay no-such-file", 1, "can't read no-such-file"),
        ("replay -", 1, "no record found"),
        ("shuffle", 2, "No such command"),
        ("odds poker", 2, "choose from: tienlen, tusac"),
        ("score Kg Ag", 2, "choose from: tusac"),
        ("bot poker easy", 2, "choose from: tienlen"),
        ("bot tienlen wizard", 2, "choose from: easy"),
        ("bot tienlen hard --effort nan", 2, "an effort is a number"),
        ("arena tienlen easy hard:-1", 2, "an effort is a number"),
        ("arena tienlen easy hard@no-such.npz", 1, "can't read no-such.npz"),
        ("arena tusac easy easy --rules minimum=4", 2, "choose from: 0, 1, 3 … 999"),
        ("odds tienlen --rules late_cut=yes", 2, "choose from: off, four_pairs, any"),
        ("score tienlen 3S", 2, "only tusac"),
        ("score tusac", 2, "either a HAND or --file"),
        ("arena tienlen easy cmd:", 2, "unknown player"),
        ("arena tienlen easy easy --deals 0", 2, "--deals"),
        ("arena tienlen easy easy --rules mine", 2, "choose from: standard"),
        ("arena tienlen easy cmd:no-such-program", 1, "could not be started"),
    ],
)
def test_mistakes_get_a_message_and_a_status(args, status, message):
    done = chieubai(*args.split())
    assert (done.returncode, message in done.stdout + done.stderr) == (status, True)


def test_odds():
    assert json.loads(chieubai("odds", "tienlen", "--json").stdout)["four_twos"] == pytest.approx(11 / 4165)
    assert "1 in 379" in chieubai("odds", "tienlen").stdout


def test_the_bot_answers_each_request_and_survives_bad_ones():
    request = cut_coming().view(0).request()
    spoilt = [{"seat": 9}, {"hand": "3S"}, {"legal": []}, {"legal": ["2S"]}, {"game": "poker"}, {"counts": [13]}]
    lines = ["junk", "[]", "[" * 100_000, "x" * 2_500_000, *(json.dumps(request | change) for change in spoilt)]
    shouted = request | {"legal": [move.lower() for move in request["legal"]]}
    done = chieubai("bot", "tienlen", "hard", stdin="\n".join([*lines, "", json.dumps(shouted)]))
    *errors, last = answers(done)
    assert [error["line"] for error in errors] == list(range(1, len(lines) + 1))
    assert (done.returncode, last) == (1, {"move": "3s 3c 4s 4c 5s 5c"})


def test_the_tu_sac_bot_takes_nothing_on_trust():
    request = tusac.dealt("Hr", "Rr Cr", moves="0: discard Hr").view(1).request()
    spoilt = [{"near": None}, {"hand": "Rr"}, {"legal": ["out"]}, {"laid": [["Rr Pg"], []]}, {"dead": "Hr Hr Hr Hr"}]
    spoilt += [{"history": [[0, "sing"]]}, {"laid": [[], []], "seat": 3}, {"stock": -1}]
    lines = [json.dumps(request | change) for change in [*spoilt, {"history": []}]]
    *errors, last = answers(chieubai("bot", "tusac", "hard", "--values", stdin="\n".join(lines)))
    assert [error["line"] for error in errors] == list(range(1, len(spoilt) + 1))
    assert last["move"] in request["legal"] == list(last["values"])


def test_a_seeded_bot_gives_one_request_one_answer():
    request = json.dumps(dealt().view(0).request()) + "\n"
    moves = [chieubai("bot", "tienlen", "random", "--seed", 5, stdin=request * 3).stdout for _ in range(2)]
    assert len(set("".join(moves).splitlines())) == 1


def arena(*args):
    return json.loads(chieubai("arena", "tienlen", *args, "--deals", 12, "--seed", 1, "--json").stdout)


def test_a_player_breaks_even_against_itself():
    result = arena("medium", "medium")
    assert (result["coins"], result["ci95"], result["first"]) == (0, 0, 0.25)


def test_a_seed_gives_one_result_with_any_workers_and_through_the_bot_protocol():
    outside = f"cmd:{shlex.quote(sys.executable)} -m chieubai bot tienlen medium"
    alone = arena("medium", "random")
    assert alone["coins"] > alone["ci95"] > 0
    assert arena(outside, "random", "--workers", 2) == alone | {"a": outside}


def test_help_gives_flags_no_type():
    assert "bool" not in chieubai("play", "--help").stdout


def test_a_file_read_as_windows_1258_says_so(tmp_path):
    record = dealt().record().text() + '[Player0 "Nguyễn"]\n'
    (tmp_path / "stray").write_bytes(record.encode() + b"# caf\xe9\n")
    (tmp_path / "whole").write_bytes(record.encode())
    stray, whole = (chieubai("replay", tmp_path / name, "--json") for name in ("stray", "whole"))
    assert ("Windows-1258" in stray.stderr, "Windows-1258" in json.loads(stray.stdout)["warnings"][0]) == (True, True)
    assert (whole.stderr, "warnings" in json.loads(whole.stdout)) == ("", False)
