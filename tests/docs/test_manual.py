"""The manual's examples run, its links lead somewhere, and its tables agree with the code."""

import json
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
PAGES = sorted([*ROOT.glob("*.md"), *(ROOT / "docs").rglob("*.md")])
BOT_PAGE = "bots/write-a-bot.md"


def text_of(page):
    return (ROOT / "docs" / page).read_text("utf-8")


def blocks(page, language):
    """Returns the page's fenced code blocks in that language. `page` is its path under docs/."""
    return re.findall(rf"(?s)```{language}\n(.*?)```", text_of(page))


def run_line(line, cwd):
    """Runs one of the manual's `./play` lines, and returns what it prints."""
    done = chieubai(*shlex.split(line.replace("python3", shlex.quote(sys.executable)))[1:], cwd=cwd)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize("game", GAMES)
def test_the_options_are_as_the_rulebook_has_them(game):
    page = runpy.run_path(ROOT / "scripts/manual_tables.py")["updated_page"](game)
    assert text_of(f"players/{game}.md") == page, "run scripts/manual_tables.py"
    assert all(f"| `{option.name}` |" in page for option in GAMES[game].game.rulebook.options)


def test_a_bot_author_gets_from_nothing_to_a_measured_bot(tmp_path):
    program, command = blocks(BOT_PAGE, "python")[0], blocks(BOT_PAGE, "sh")[0]
    (tmp_path / "mybot.py").write_text(program)
    assert re.search(r"against easy: [+-][\d.]+ ± [\d.]+ \(95%\) coins a deal", run_line(command, tmp_path))
    assert len((program + command).splitlines()) <= 20


def test_the_tusac_starter_plays_a_match_and_is_told_its_costliest_habits(tmp_path):
    (tmp_path / "mybot.py").write_text(blocks(BOT_PAGE, "python")[1])
    _, review = (run_line(line, tmp_path) for line in blocks(BOT_PAGE, "sh")[1].splitlines())
    assert re.search(
        r"In 80 records, slips and worse cost [\d.]+ coins a deal.\n +[\d.]+  \w+ × \d+, as on line", review
    )


def test_the_python_example_plays_a_deal_in_ten_lines(capsys):
    exec(program := blocks("bots/python.md", "python")[0], scope := {})
    assert (len(program.splitlines()) <= 10, scope["deal"].over) == (True, True)
    assert capsys.readouterr().out.splitlines()[-1] == str(scope["deal"].coins)


def test_the_pettingzoo_example_plays_a_deal():
    exec(blocks("bots/python.md", "python")[1], scope := {})
    assert scope["over"]


def test_the_example_request_is_answered():
    (request,) = re.findall(r'(?m)^    ({"game".*)', text_of(BOT_PAGE))
    assert re.fullmatch(r'{"move": "(AS|2H|pass)"}\n', chieubai("bot", "tienlen", "easy", stdin=request).stdout)


def test_the_example_client_plays_a_deal(host):
    (program,) = blocks("bots/protocol.md", "python")
    done = subprocess.run([sys.executable, "-c", program, str(host.port)], capture_output=True, text=True, timeout=200)
    assert re.fullmatch(r"My purse: (?!1000)\d+\n", done.stdout), done.stderr


def test_the_example_records_replay():
    records = blocks("bots/records.md", "text")
    assert (len(records), chieubai("replay", "-", stdin="".join(records)).returncode) == (2, 0)


def test_the_example_hand_is_complete():
    (hand,) = blocks("players/typing-cards.md", "text")
    assert json.loads(chieubai("score", "tusac", hand, "--json").stdout)["complete"]


@pytest.mark.parametrize("game", GAMES)
def test_a_review_at_a_glance_grades_by_the_manuals_table(game, tmp_path):
    (row,) = re.findall(rf"(?m)^\| {GAMES[game].game.title} \| (.*) \|", text_of("players/coach.md"))
    slip, _, mistake, blunder = row.split(" | ")
    least_losses = {"best": 0, "good": 0.01, "slip": float(slip), "mistake": float(mistake), "blunder": float(blunder)}
    player, deals = ("easy", 3) if GAMES[game].game.lists_moves else ("medium", 40)
    chieubai("arena", game, player, player, "--deals", deals, "--seed", 1, "--records", tmp_path / "deals.txt")
    reviews = chieubai("review", tmp_path / "deals.txt", "--effort", 0, "--json").stdout.splitlines()
    decisions = [it for line in reviews for it in json.loads(line)["decisions"]]
    assert {"good", "slip"} <= {it["grade"] for it in decisions}
    for it in decisions:
        assert it["grade"] == [grade for grade, least in least_losses.items() if it["loss"] >= least][-1], it


def links(page):
    """Returns the file and the heading of each link that stays inside the repository."""
    found = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8"))
    return [((page.parent / file).resolve() if file else page, heading) for file, heading in found]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text("utf-8").lower(), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, heading in links(page):
        assert file.exists()
        assert not heading or heading in anchors(file)


def test_the_readme_links_to_every_page():
    readme = ROOT / "README.md"
    assert {page.resolve() for page in PAGES if page != readme} <= {file for file, _ in links(readme)}


def test_the_files_that_the_architecture_names_exist():
    """A bare file name in a table is looked for in the folder that the table's heading names."""
    missing, folder = [], ""
    for row in re.findall(r"(?m)^\| .*", text_of("architecture.md")):
        if heading := re.match(r"\| In `(\w+/)`", row):
            folder = heading[1]
        for name in re.findall(r"`([\w./-]+(?:/|\.py|\.js|\.ts))`", row):
            places = [ROOT, ROOT / "src/chieubai", ROOT / "src/chieubai" / folder, ROOT / "src/chieubai/games/tienlen"]
            missing += [] if any((place / name).exists() for place in places) else [name]
    assert missing == []
