"""Tests several real servers on one PostgreSQL."""

import json
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from random import Random

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from chieubai.bench.live_postgres import LivePostgres, free_port
from chieubai.server.player_cookie import new_key
from chieubai.store.postgres.table_owners import DEAD_AFTER_S
from tests.hosting import Host, chieubai
from tests.server.careless_players import CarelessPlayers
from tests.server.tcp_proxy import TcpProxy
from tests.tienlen.deals import cut_coming, dealt

CUT = "3S 3C 4S 4C 5S 5C"


@contextmanager
def servers(folder, url, count, flags=list, **options):
    """Starts so many servers all at once, on a database that may have no schema yet."""
    with ExitStack() as stack, ThreadPoolExecutor() as threads:
        starts = [threads.submit(Host, folder, flags=flags(), database=url, **options) for _ in range(count)]
        hosts = [stack.enter_context(closing(start.result())) for start in starts]
        for host in hosts:
            stack.callback(lambda host=host: host.process.send_signal(signal.SIGCONT))
            host.get("/health")
        yield hosts


@pytest.fixture(scope="module")
def shared_servers(postgres, tmp_path_factory):
    with servers(tmp_path_factory.mktemp("unused"), postgres.new_database(), 2) as hosts:
        yield hosts


@pytest.fixture
def pair(shared_servers):
    """Yields two servers. A test may stop the first, which is then started again."""
    yield shared_servers
    shared_servers[0].process.send_signal(signal.SIGCONT)
    if shared_servers[0].process.poll() is not None:
        shared_servers[0].start_again()


def health(host):
    return httpx.get(f"{host.url}/health", trust_env=False).json()


def test_a_table_has_one_owner_and_any_server_passes_its_pages_on(pair):
    owner, other = pair
    code, keys = owner.shared_table(dealt("3S"), ["Lan", "Minh"])
    with owner.guest(code, keys[1]) as minh, other.guest(code, keys[0]) as lan:
        lan.next_of("state")
        assert (lan.ask("move", move="3S")["turn"], minh.until(lambda state: state["turn"])["turn"]) == (1, 1)
        assert (lan.ask("move", move="3S", turn=0)["code"], health(other)["tables"]) == ("stale", 0)
        lan.socket.send(json.dumps({"type": "remove", "person": 5}))
        assert minh.next_of("refused")["code"] == "removed"
        with other.guest(code, keys[1]) as again:
            assert again.first["code"] == "removed"
            with pytest.raises(ConnectionClosed):
                again.next()
    with pytest.raises(InvalidStatus, match="403"):
        connect(f"ws://127.0.0.1:{owner.port}/ws/peer", additional_headers={"X-Chieubai-Secret": "x"}, proxy=None)


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL, signal.SIGSTOP], ids=lambda it: it.name)
def test_a_table_goes_on_elsewhere_without_its_other_pages_reconnecting(pair, how):
    owner, other = pair
    key = owner.player(cut_coming())
    with owner.page(key) as direct, other.page(key) as forwarded:
        owner.process.send_signal(how)
        assert forwarded.next_of("state")["turn"] == 1
        assert forwarded.ask("move", move=CUT)["purses"][0] == 1020
        if how != signal.SIGSTOP:
            assert owner.process.wait() == (0 if how == signal.SIGTERM else -how)
            return
        direct.socket.send(json.dumps({"type": "move", "deal": 1, "turn": 1, "move": "pass"}))  # to the old copy
        owner.process.send_signal(signal.SIGCONT)
        assert direct.next_of("state")["purses"][0] == 1020


@pytest.mark.full
def test_a_deserted_public_deal_is_finished_by_a_server_that_nobody_asked(pair):
    owner, other = pair
    with owner.stranger(key := new_key(), "tusac") as page:
        page.next_of("state")
        owner.kill()
    deadline = time.monotonic() + 120
    while not other.ask(key, "coach/deals")["deals"]:
        assert time.monotonic() < deadline
        time.sleep(0.5)


def test_strangers_who_tap_together_on_different_servers_share_tables(pair):
    with ExitStack() as pages, ThreadPoolExecutor(8) as threads:
        sitting = [pages.enter_context(page) for page in threads.map(lambda n: pair[n % 2].stranger(), range(8))]
        codes = [page.next_of("invitation")["code"] for page in sitting]
        assert sorted(map(codes.count, set(codes))) == [4, 4]
        for host in pair:
            listed = {it["code"]: len(it["people"]) for it in host.ask(new_key(), "community/lobby")["tables"]}
            assert [listed[code] for code in set(codes)] == [4, 4]


def test_the_database_down_refuses_moves_and_a_commit_that_goes_unheard_is_not_made_twice(tmp_path, capfd):
    with closing(LivePostgres()) as postgres, closing(TcpProxy(postgres.port)) as proxy:
        metrics = free_port()
        with servers(tmp_path, proxy.url(postgres.new_database()), 1, lambda: ["--metrics", str(metrics)]) as (host,):
            with host.page(host.player(cut_coming(), pace="slow")) as page:
                postgres.stop()
                assert (page.ask("move", move=CUT)["code"], health(host)["status"]) == ("not_saved", "not_saved")
                postgres.start()
                proxy.lose_the_commit_of = b"0: " + CUT.encode()
                while (answer := page.ask("move", move=CUT)).get("code") == "not_saved":
                    time.sleep(0.1)
                assert (answer["purses"][0], answer["first_event"], proxy.lose_the_commit_of) == (1020, 0, None)
                figures = httpx.get(f"http://127.0.0.1:{metrics}/metrics", trust_env=False).text
            assert httpx.get(f"{host.url}/metrics", trust_env=False).status_code == 404
    for figure in ("tables 1", "connections 1", 'refusals_total{code="not_saved"}', 'handovers_total{to="here"} 1'):
        assert f"\nchieubai_{figure}" in figures
    log = capfd.readouterr().err
    assert ("The database failed" in log, postgres.password in log, "Traceback" in log) == (True, False, False)


def test_wrong_codes_are_counted_across_servers(pair):
    code, keys = pair[0].shared_table(dealt(), ["Lan"])
    answers = []
    while "too_many_guesses" not in answers and len(answers) < 100:
        with pair[len(answers) % 2].guest(str(len(answers)), name="X") as page:
            answers.append(page.first["code"])
    assert (answers[:60], answers[-1]) == (["no_table"] * 60, "too_many_guesses")
    with pair[1].guest(code, keys[0]) as lan:
        assert lan.first["type"] == "company"


@pytest.mark.full
def test_three_servers_under_play_lose_nothing_and_repeat_nothing(tmp_path, capfd):
    faults = 100
    with closing(LivePostgres()) as postgres, closing(TcpProxy(postgres.port)) as proxy:
        url, chance = postgres.new_database(), Random(0)
        with servers(tmp_path, proxy.url(url), 3, module="chieubai") as hosts:
            players = CarelessPlayers(hosts, strangers=16)
            for fault in chance.sample(FAULTS * (faults // len(FAULTS)), faults):
                players.wait_for_play()
                time.sleep(chance.random())
                fault(chance.choice(hosts), postgres, proxy, chance)
            players.wait_for_play()
            players.stop()
        assert chieubai("backup", tmp_path / "copy", "--database", url).returncode == 0
    rated, log = players.audit(tmp_path / "copy"), capfd.readouterr().err
    print(f"{players.moves} moves were acknowledged, and {rated} deals rated")
    assert (rated > faults // 10, "Traceback" in log, "damaged" in log) == (True, False, False), log


def kill(host, postgres, proxy, chance):
    host.kill()
    time.sleep(chance.random() * DEAD_AFTER_S)
    host.start_again()


def restart(host, postgres, proxy, chance):
    host.close()
    host.start_again()


def pause(host, postgres, proxy, chance):
    host.process.send_signal(signal.SIGSTOP)
    time.sleep(chance.uniform(0.5, 2) * DEAD_AFTER_S)
    host.process.send_signal(signal.SIGCONT)


def restart_the_database(host, postgres, proxy, chance):
    postgres.stop(chance.choice(["fast", "immediate"]))
    time.sleep(chance.random() * DEAD_AFTER_S)
    postgres.start()


def cut_connections(host, postgres, proxy, chance):
    proxy.cut()


def lose_a_commit(host, postgres, proxy, chance):
    proxy.lose_the_commit_of = b'[Game "'


FAULTS = [
    kill,
    kill,
    restart,
    pause,
    pause,
    restart_the_database,
    restart_the_database,
    cut_connections,
    cut_connections,
    lose_a_commit,
]
