"""Tests play among strangers, the operator's commands and seated bots, against a real server."""

import json
import os
import signal
import subprocess
import sys
import time

import httpx
import pytest

from chieubai.server.player_cookie import COOKIE, new_key
from tests.docs.test_manual import blocks
from tests.hosting import chieubai
from tests.tienlen.deals import about_to_freeze
from tests.tusac import deals as tusac


def test_the_operator_renames_and_bans_a_player_who_is_at_a_table(own_host):
    key, data = new_key(), ["--data", own_host.data]
    assert own_host.ask(key, "community/rename", name=" Rude  One")["name"] == "Rude One"
    with own_host.stranger(key) as rude, own_host.stranger() as other:
        assert chieubai("rename", "rude one", "Polite", *data).returncode == 0
        while other.next_of("company")["people"][0]["name"] != "Polite":
            pass
        assert json.loads(chieubai("ban", "Polite", "--json", *data).stdout) == {"name": "Polite", "banned": True}
        assert rude.next_of("refused")["code"] == "banned"
    with own_host.stranger(key) as barred, own_host.page(key) as alone:
        assert (barred.first["code"], alone.first["type"]) == ("banned", "state")
    assert "not banned" in chieubai("ban", "Polite", "--lift", *data).stdout
    done = chieubai("ban", "Nobody", *data)
    assert (done.returncode, "nobody has the public name" in done.stderr) == (1, True)


def test_a_new_name_reaches_the_table_where_one_sits(own_host):
    with own_host.stranger(key := new_key()) as page, own_host.stranger() as other:
        own_host.ask(key, "community/rename", name="Nguyễn Hoàng Phương Thảo Nguyên")
        for it in (page, other):
            it.until(lambda state: state["names"][0] == "Nguyễn Hoàng Phương Thảo Nguyên")
        assert other.state["names"][0] == "Nguyễn Hoàng Phương Thảo Nguyên"


def test_an_unlisted_table_has_a_new_invitation_and_is_one_table_by_either_code(host):
    old, keys = host.shared_table(about_to_freeze(), ["Lan", "Minh"], listed=True)
    with host.guest(old, keys[0]) as lan:
        for message in ({"type": "settings", "listed": False}, {"type": "invite"}):
            lan.socket.send(json.dumps(message))
        new = lan.next_of("invitation")["code"]
        with (
            host.guest(old, name="Stranger") as stranger,
            host.guest(new, name="Hoa"),
            host.guest(old, keys[1]) as minh,
        ):
            assert stranger.first["code"] == "no_table"
            assert [(it["name"], it["away"]) for it in minh.first["people"]] == [
                (name, None) for name in ("Lan", "Minh", "Hoa")
            ]


def test_a_leavers_deal_is_finished_and_its_table_is_dropped(own_host):
    with own_host.stranger(key := new_key(), "tusac") as page:
        page.socket.send(json.dumps({"type": "remove", "person": page.first["you"]}))
        assert page.next_of("refused")["code"] == "left"
    for _ in range(600):
        if not httpx.get(f"{own_host.url}/health", trust_env=False).json()["tables"]:
            break
        time.sleep(0.1)
    assert (len(own_host.ask(key, "coach/deals")["deals"]), own_host.ask(key, "community/lobby")) == (1, {"tables": []})


def test_someone_erased_in_the_middle_of_a_deal_is_anonymous_from_then_on(host):
    code, keys = host.shared_table(about_to_freeze(), ["Lan", "Minh"])
    with host.guest(code, keys[0]) as lan, host.guest(code, keys[1]):
        lan.next_of("state")
        erased = httpx.post(
            f"{host.url}/api/community/erase", headers={"Cookie": f"{COOKIE}={keys[1]}"}, trust_env=False
        )
        assert erased.cookies[COOKIE] != keys[1]
        assert "nonymous" in lan.until(lambda state: state["names"][1] != "Minh")["names"][1]
        lan.ask("move", move="2S 2H")
        lan.until(lambda state: state["over"])
    assert "Minh" not in json.dumps(host.ask(keys[0], "community/export"))


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_the_tusac_starter_sits_down_with_one_command_and_leaves_on_ctrl_c(host, tmp_path, stop):
    (tmp_path / "bot.py").write_text(next(it for it in blocks("bots/write-a-bot.md", "python") if "discard" in it))
    code, keys = host.shared_table(tusac.dealt(rules="players=2"), ["Lan"], offer=2)
    command = ["sit", f"{host.url}/join#{code}", f"cmd:{sys.executable} {tmp_path}/bot.py", "--data", tmp_path]
    as_background_job = ["sh", "-c", 'trap "" INT; exec "$@"', "sh", sys.executable, "-m", "chieubai"]
    with host.guest(code, keys[0]) as lan, subprocess.Popen([*as_background_job, *command]) as bot:
        try:
            while len(lan.next_of("company")["people"]) < 2:
                pass
            lan.socket.send(json.dumps({"type": "new_deal", "deal": 1}))
            while (
                not any(it["seat"] == 1 and it["event"] == "discarded" for it in lan.state["events"] if "seat" in it)
                or lan.state["deal"] == 1
            ):
                if (state := lan.next_of("state"))["over"] or state["scene"]["legal"]:
                    move = (
                        {"type": "move", "move": state["scene"]["legal"][0]}
                        if not state["over"]
                        else {"type": "new_deal"}
                    )
                    lan.socket.send(json.dumps(move | {"deal": state["deal"], "turn": state["turn"]}))
            assert lan.state["names"] == ["Lan", "Robot (bot)"]
            bot.send_signal(stop)
            while lan.next_of("company")["people"][1]["away"] != "left":
                pass
            assert bot.wait(60) == 0
        finally:
            bot.kill()


def test_a_bot_that_cannot_sit_says_why(host, tmp_path):
    def sit(link, player="easy"):
        done = chieubai("sit", link, player, "--data", tmp_path)
        return done.returncode, done.stderr

    with host.stranger(game="tusac") as page:
        assert sit(f"{host.url}/tusac/table#{page.next_of('invitation')['code']}") == (
            1,
            "chieubai: bots may sit only at private tables\n",
        )
    assert sit(f"{host.url}/join#1") == (1, "chieubai: no table has that code\n")
    assert (sit("123456789")[0], sit(f"{host.url}/join#1", "clever")[0]) == (2, 2)


def test_the_database_can_be_named_by_the_environment_and_its_url_is_never_echoed(postgres, tmp_path):
    url = postgres.new_database()
    env = os.environ | {"CHIEUBAI_DATABASE": url.replace(f":{postgres.password}", ""), "PGPASSWORD": postgres.password}
    assert "nothing of Chiếu Bài's" in chieubai("backup", tmp_path / "copy", env=env).stderr
    for mistake in (["play", url], ["backup", url], [f"--databse={url}"]):
        done = chieubai(*mistake)
        assert (done.returncode, postgres.password in done.stdout + done.stderr) == (2, False)
