"""The one place that names the games."""

from chieubai.bots.kit import Kit, Registry
from chieubai.coach import tienlen, tusac
from chieubai.coach.course import Courses
from chieubai.game.deal import by_game_name

COURSES: Courses = {course.kit.game.name: course for course in [tienlen.COURSE, tusac.COURSE]}
GAMES: Registry = {name: course.kit for name, course in COURSES.items()}


def find_game(name: str) -> Kit:
    return by_game_name(GAMES, name)
