"""Tests the rules of the code's structure that import-linter can't check."""

import pickle
import re
import subprocess
import sys
from pathlib import Path

import pytest

import chieubai
from chieubai.core.text import fold
from chieubai.registry import GAMES

SOURCE = Path(chieubai.__file__).parent
TEXT = (".py", ".js", ".ts", ".json", ".css", ".html", ".svg", ".txt")


def files_outside(*folders):
    files = (path for path in SOURCE.rglob("*") if path.suffix in TEXT)
    return {
        str(path.relative_to(SOURCE)): path
        for path in files
        if not any(path.is_relative_to(SOURCE / "games" / it) for it in folders)
    }


@pytest.mark.parametrize("name", GAMES)
def test_outside_its_own_folder_only_the_registry_names_a_game(name):
    named = re.compile(f"{name}|{fold(GAMES[name].game.title).replace(' ', '.')}")
    found = [file for file, path in files_outside(name).items() if named.search(fold(file + path.read_text("utf-8")))]
    # A rules page may compare its game with another.
    assert [file for file in found if not file.endswith("web/rules.json")] == ["registry.py"]


def test_shared_code_reads_only_the_hand_and_the_legal_moves_of_a_scene():
    families = {plugin.game.family for plugin in GAMES.values()}
    shared = [path for path in files_outside(*GAMES).values() if families.isdisjoint(path.parts)]
    texts = [path.read_text("utf-8") for path in shared if path.suffix in (".py", ".js")]
    assert {field for text in texts for field in re.findall(r"\bscene\??\.(\w+)", text)} == {"hand", "legal"}


def test_a_table_and_hard_without_search_load_nothing_that_a_phone_lacks():
    program = """if True:
        import random, sys
        import chieubai.service.service
        from chieubai.registry import GAMES
        early = set(sys.modules)
        for plugin in GAMES.values():
            plugin.without_search().hard(plugin.game.shuffle("", 0, random.Random(0)).view(0), random.Random(0), 0)
        print(*{"numpy"} & early, *{"numba", "starlette", "sqlite3", "typer", "uvicorn"} & set(sys.modules), "ran")
    """
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "ran\n"


def test_a_plugin_can_be_sent_to_a_worker():
    assert [pickle.loads(pickle.dumps(plugin)).game.name for plugin in GAMES.values()] == list(GAMES)
