"""The manual's examples run, and its tables are the rulebooks'."""

import re
import runpy
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from chieubai.registry import GAMES
from tests.hosting import chieubai

ROOT = Path(__file__).parents[2]


def blocks(page, language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"))


@pytest.mark.parametrize("game", GAMES)
def test_the_options_are_as_the_rulebook_has_them(game):
    page = runpy.run_path(ROOT / "scripts/manual_tables.py")["page"](game)
    assert (ROOT / f"docs/{game}.md").read_text("utf-8") == page, "run scripts/manual_tables.py"
    assert all(f"| `{option.name}` |" in page for option in GAMES[game].game.rulebook.options)


def test_a_bot_author_gets_from_nothing_to_a_measured_bot(tmp_path):
    (program, *_, zoo), (command, _) = blocks("bots.md", "python"), blocks("bots.md", "sh")
    (tmp_path / "mybot.py").write_text(program)
    done = chieubai(*shlex.split(command.replace("python3", shlex.quote(sys.executable)))[1:], cwd=tmp_path)
    assert re.search(r"against easy: [+-][\d.]+ ± [\d.]+ \(95%\) coins a deal", done.stdout)
    assert len((program + command).splitlines()) <= 20
    exec(zoo, scope := {})
    assert scope["over"]


def test_the_tusac_starter_plays_a_match_and_is_told_its_costliest_habits(tmp_path):
    (tmp_path / "mybot.py").write_text(blocks("bots.md", "python")[1])
    for line in blocks("bots.md", "sh")[1].replace("python3", shlex.quote(sys.executable)).splitlines():
        done = chieubai(*shlex.split(line)[1:], cwd=tmp_path)
        assert done.returncode == 0
    assert re.search(
        r"In 80 records, slips and worse cost [\d.]+ coins a deal.\n +[\d.]+  \w+ × \d+, as on line", done.stdout
    )


def test_the_python_example_plays_a_deal_in_ten_lines(capsys):
    exec(program := blocks("bots.md", "python")[2], scope := {})
    assert (len(program.splitlines()) <= 10, scope["deal"].over) == (True, True)
    assert capsys.readouterr().out.splitlines()[-1] == str(scope["deal"].coins)


def test_the_example_request_is_answered():
    (request,) = re.findall(r'(?m)^    ({"game".*)', (ROOT / "docs/bots.md").read_text("utf-8"))
    assert re.fullmatch(r'{"move": "(AS|2H|pass)"}\n', chieubai("bot", "tienlen", "easy", stdin=request).stdout)


def test_the_example_client_plays_a_deal(host):
    (program,) = blocks("protocol.md", "python")
    done = subprocess.run([sys.executable, "-c", program, str(host.port)], capture_output=True, text=True, timeout=200)
    assert re.fullmatch(r"My purse: (?!1000)\d+\n", done.stdout), done.stderr


def test_the_example_records_replay():
    records = blocks("records.md", "text")
    assert (len(records), chieubai("replay", "-", stdin="".join(records)).returncode) == (2, 0)


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text("utf-8").lower(), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]


def test_links_lead_somewhere():
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        for file, heading in re.findall(r"\]\(([\w./]+)(?:#([\w-]+))?\)", page.read_text("utf-8")):
            assert (page.parent / file).exists(), (page.name, file)
            assert not heading or heading in anchors(page.parent / file), (page.name, file, heading)
