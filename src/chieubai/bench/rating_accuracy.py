"""Measures how many deals a rating needs, for `bench rating`. CPUs of known strength are rated in people's seats."""

import statistics
from collections.abc import Iterator
from itertools import pairwise, product
from random import Random

from chieubai.bench.figure import Figure
from chieubai.core.events import net_coins
from chieubai.lab.arena import interval, play_to_end
from chieubai.lab.players import cpu
from chieubai.plugin import GamePlugin, GamePlugins, Level
from chieubai.store.rating_model import RatingEstimate, after_deal
from chieubai.table.saved import Settings

_OF_EACH_LEVEL = 4
_MILESTONES = (10, 25, 50, 100, 200)

_Pool = dict[int, dict[str, list[float]]]
"""Holds the ratings in one pool of players, by how many deals each has had, and by level."""


def measure(plugins: GamePlugins, scale: float, seed: int) -> Iterator[Figure]:
    """Yields the figures for each game. Confidence intervals are taken over independent pools of players."""
    count = max(2, round(12 * scale))
    tables = [
        (name, plugin, people) for name, plugin in plugins.items() for people in dict.fromkeys((_seats(plugin), 2))
    ]
    for name, plugin, people in tables:
        pools = [_play(plugin, people, Random(f"{seed} {name} {people} {number}")) for number in range(count)]
        for deals in _MILESTONES:
            prefix, found = f"{name}.{people}_people.{deals}_deals", [pool[deals] for pool in pools]
            for weaker, stronger in pairwise(_levels(plugin)):
                right = [100 * statistics.fmean(a < b for a, b in product(it[weaker], it[stronger])) for it in found]
                yield Figure(
                    f"{prefix}.{stronger}_over_{weaker}",
                    statistics.fmean(right),
                    f"% ± {interval(right):.0f}",
                    samples=count,
                )
            scatter = statistics.fmean(statistics.variance(ratings) for it in found for ratings in it.values()) ** 0.5
            yield Figure(f"{prefix}.scatter", scatter, "points", samples=count)
        for level in _levels(plugin):
            means = [statistics.fmean(pool[_MILESTONES[-1]][level]) for pool in pools]
            yield Figure(
                f"{name}.{people}_people.{level}", statistics.fmean(means), f"± {interval(means):.0f}", samples=count
            )


def _levels(plugin: GamePlugin) -> list[Level]:
    """Returns the levels that are rated. Casual is left out, since it is only a mixture of two of them."""
    return [level for level in plugin.levels if level != "casual"]


def _seats(plugin: GamePlugin) -> int:
    return plugin.game.rulebook.seats(Settings().rules)


def _play(plugin: GamePlugin, people: int, chance: Random) -> _Pool:
    """Plays and rates one pool. Each round fills as many tables as it can at random, and CPUs take the other seats."""
    levels, rules = _levels(plugin) * _OF_EACH_LEVEL, Settings().rules
    players = {level: cpu(plugin, level, 0, None) for level in _levels(plugin)}
    skills, seats, pool = [RatingEstimate()] * len(levels), _seats(plugin), _Pool()
    for deals in range(1, _MILESTONES[-1] + 1):
        order = chance.sample(range(len(levels)), len(levels))
        for first in range(0, len(order) - people + 1, people):
            seated = dict(zip(chance.sample(range(seats), people), order[first : first + people], strict=True))
            deal = plugin.game.shuffle(rules, chance.randrange(seats), chance)
            table = [players[levels[seated[seat]] if seat in seated else Settings().level] for seat in range(seats)]
            play_to_end(deal, table, chance)
            coins = net_coins(deal.transfers, seats)
            rated = after_deal([skills[who] for who in seated.values()], [coins[seat] for seat in seated])
            for who, skill in zip(seated.values(), rated, strict=True):
                skills[who] = skill
        pool[deals] = {
            level: [it.mu for it, own in zip(skills, levels, strict=True) if own == level] for level in _levels(plugin)
        }
    return pool
