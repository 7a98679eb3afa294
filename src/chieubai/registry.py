"""The one place that names the games."""

from chieubai.bots.kit import Kit, Registry
from chieubai.coach import tienlen, tusac
from chieubai.coach.course import Courses
from chieubai.game.refusal import Refusal, quoted
from chieubai.game.text import fold

COURSES: Courses = {course.kit.game.name: course for course in [tienlen.COURSE, tusac.COURSE]}
GAMES: Registry = {name: course.kit for name, course in COURSES.items()}


def find_game(name: str) -> Kit:
    """By its name or its title: tienlen, Tiến lên, tien-len."""
    kit = GAMES.get("".join(filter(str.isalnum, fold(name))))
    if kit is None:
        raise Refusal("no_game", f"unknown game {quoted(name)}; choose from: {', '.join(GAMES)}")
    return kit
