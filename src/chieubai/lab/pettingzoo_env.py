"""This module wraps any game as a PettingZoo environment. One episode is one deal, and rewards are coins."""

from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from chieubai.core.events import net_coins
from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.plugin import GamePlugin


class DealEnv(AECEnv):  # type: ignore[misc]
    """An AEC environment with an agent for each seat. Where several seats are due, they are asked in turn."""

    def __init__(self, plugin: GamePlugin, rules: str, render_mode: str | None) -> None:
        super().__init__()
        if render_mode not in (None, "ansi"):
            raise ValueError(f"render_mode may be None or 'ansi', not {render_mode!r}")
        self.metadata = {"name": f"{plugin.game.name}_v0", "render_modes": ["ansi"], "is_parallelizable": False}
        if plugin.spaces is None:
            raise ValueError(f"{plugin.game.title} has no environment")
        self.render_mode, self._spaces = render_mode, plugin.spaces
        self._plugin, self._rules, self._chance = plugin, rules, Random()
        self._deal = plugin.game.shuffle(rules, None, self._chance)
        self.possible_agents = [f"player_{seat}" for seat in range(self._deal.seats)]
        size, actions = len(plugin.spaces.observe(self._deal.view(0))), plugin.spaces.actions
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, plugin.spaces.most, (size,), np.int8),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._chance = Random(int(seed))
        self._deal = self._plugin.game.shuffle(self._rules, None, self._chance)
        while self._deal.over:  # an instant win leaves nothing to decide
            self._deal = self._plugin.game.shuffle(self._rules, None, self._chance)
        self.agents = self.possible_agents[:]
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self._ask_next()

    def observe(self, agent: str) -> dict[str, Any]:
        view = self._deal.view(self.possible_agents.index(agent))
        mask = np.zeros(self._spaces.actions, np.int8)
        if agent == self.agent_selection:
            mask[list(self._spaces.legal(view))] = 1
        return {"observation": np.array(self._spaces.observe(view), np.int8), "action_mask": mask}

    def step(self, action: int | None) -> None:
        agent, deal = self.agent_selection, self._deal
        if self.terminations[agent]:
            self._was_dead_step(action)
            return
        moves, paid = self.infos[agent]["moves"], len(deal.transfers)
        if action is None or int(action) not in moves:
            raise Refusal(
                RefusalCode.ILLEGAL_ACTION, f"{agent} can't take action {action}; it may take {sorted(moves)}"
            )
        deal.apply(deal.due[0], moves[int(action)])
        self._cumulative_rewards[agent] = 0
        self.rewards = dict(zip(self.agents, net_coins(deal.transfers[paid:], deal.seats), strict=True))
        self._accumulate_rewards()
        self.terminations = dict.fromkeys(self.agents, deal.over)
        self._ask_next()

    def render(self) -> str | None:
        """Returns the deal's record, with every hand in it."""
        return self._deal.record().text() if self.render_mode else None

    def close(self) -> None:
        """Does nothing, since nothing is held open."""

    def _ask_next(self) -> None:
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        for seat in self._deal.due[:1]:
            view = self._deal.view(seat)
            self.agent_selection = self.possible_agents[seat]
            self.infos[self.agent_selection] = {"request": view.request(), "moves": self._spaces.legal(view)}
