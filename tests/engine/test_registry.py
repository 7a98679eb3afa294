"""The registry describes every game without importing it, and imports a game only when it is looked up."""

import subprocess
import sys

import pytest

from chieubai.plugin import PerGame
from chieubai.registry import GAMES

GAMES_LOADED = "[name for name in GAMES if f'chieubai.games.{name}.plugin' in sys.modules]"


def printed(code):
    """Runs the code in a new Python, in which no game has been loaded yet."""
    imports = (
        "import pickle, sys; from chieubai import api; from chieubai.plugin import *; from chieubai.registry import *"
    )
    done = subprocess.run([sys.executable, "-c", f"{imports}\n{code}"], capture_output=True, text=True)
    assert not done.stderr
    return done.stdout.strip()


def test_each_summary_in_the_registry_agrees_with_its_game():
    assert printed("print(summaries(GAMES))") == str([plugin.summary for plugin in GAMES.values()])


def test_listing_the_games_or_sending_them_to_a_worker_loads_none():
    uses = "api.games(), 'tusac' in GAMES, [it.web for it in summaries(pickle.loads(pickle.dumps(GAMES | {})))]"
    assert printed(f"{uses}, 'tusac' in PerGame(GAMES, repr); print({GAMES_LOADED})") == "[]"


@pytest.mark.parametrize("name", GAMES)
def test_a_deal_loads_only_its_own_game_and_no_weights(name):
    assert printed(f"api.Deal({name!r}); print({GAMES_LOADED}, 'numpy' in sys.modules)") == f"{[name]} False"


def test_a_server_and_the_command_line_start_without_loading_a_game(tmp_path):
    start = f"""if True:
        import pathlib, chieubai.cli.main
        from chieubai.server.api import api_routes
        from chieubai.service.client_document import ClientDocument, folders
        from chieubai.service.service import Service
        from chieubai.store.sqlite.store import SqliteStore
        from types import SimpleNamespace
        store = SqliteStore(pathlib.Path({str(tmp_path / "db")!r}), GAMES)
        api_routes(SimpleNamespace(service=Service(GAMES, store, None))), ClientDocument(GAMES), folders(GAMES)
        store.close()
        print({GAMES_LOADED})"""
    assert printed(start) == "[]"


def test_a_value_for_each_game_is_made_once():
    lists = PerGame(GAMES, lambda plugin: [plugin.game.name])
    assert lists["tusac"] is lists["tusac"]
    assert (dict(lists), lists.get("chess")) == ({name: [name] for name in GAMES}, None)
