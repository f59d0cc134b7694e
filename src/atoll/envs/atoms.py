"""Atoms for PettingZoo."""

from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from atoll.games.atoms.board import Size
from atoll.games.atoms.game import Game
from atoll.games.refusal import Refusal, quote

_MOST_ATOMS = 8
"""On a square, in a winning cascade that stops short."""


def atoms_env(players: int = 2, board: str = "8x8", render_mode: str | None = None) -> Any:
    return OrderEnforcingWrapper(_Atoms(Game.new(players, Size.parse(board)), render_mode))


class _Atoms(AECEnv):  # type: ignore[misc]
    """The manual's page for bot writers describes the observations and the rewards."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "atoms_v0",
        "render_modes": ["ansi"],
        "is_parallelizable": False,
    }

    def __init__(self, start: Game, render_mode: str | None) -> None:
        super().__init__()
        self.game = self._start = start
        self.render_mode, size = render_mode, start.board.size
        self.possible_agents = [f"player_{number}" for number in range(start.players)]
        self._squares, self._shape = size.squares(), (size.rows, size.columns)
        self._critical = np.reshape(list(map(size.critical_mass, self._squares)), self._shape)
        self.action_spaces = {a: spaces.Discrete(len(self._squares)) for a in self.possible_agents}
        planes = *self._shape, start.players + 1
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, _MOST_ATOMS, planes, np.int8),
                action_mask=spaces.Box(0, 1, (len(self._squares),), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """The game has no chance in it, so the seed is for sampling actions."""
        self.game, self.agents = self._start, list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict(self.rewards)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict(self.terminations)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        if seed is not None:
            for number, space in enumerate(self.action_spaces.values()):
                space.seed(seed + number)

    def observe(self, agent: str) -> dict[str, Any]:
        game, seat = self.game, self.possible_agents.index(agent) + 1
        owners = np.array(game.board.owners)
        seats = (np.arange(game.players) + seat - 1) % game.players + 1
        atoms = (owners[:, None] == seats) * np.array(game.board.masses)[:, None]
        planes = np.dstack([atoms.reshape(*self._shape, -1), self._critical])
        legal = ((owners == 0) | (owners == seat)) & (seat == game.turn)
        return {"observation": planes.astype(np.int8), "action_mask": legal.astype(np.int8)}

    def step(self, action: int | None) -> None:
        agent, before = self.agent_selection, self.game
        if self.truncations[agent]:  # The game can't go on without one of its players.
            self.truncations = dict.fromkeys(self.agents, True)
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if action is None or not 0 <= action < len(self._squares):
            raise Refusal("bad_square", f"There is no action {quote(str(action))}.")
        game = self.game = before.place(self._squares[action])[0]
        self._cumulative_rewards[agent] = 0
        self._clear_rewards()
        ended = dict.fromkeys(game.out[len(before.out) :], -1.0)
        for seat, reward in (ended | {game.winner: 1.0} if game.winner else ended).items():
            self.rewards[self.possible_agents[seat - 1]] = reward
            self.terminations[self.possible_agents[seat - 1]] = True
        self._accumulate_rewards()
        self.agent_selection = self.possible_agents[game.turn - 1] if game.turn else agent
        self._deads_step_first()

    def render(self) -> str:
        """Each square as its seat's letter and its atoms."""
        rows = (zip(*row, strict=True) for row in zip(*self.game.board.rows(), strict=True))
        return "\n".join(" ".join(".abcdef"[s] + str(n or ".") for s, n in row) for row in rows)

    def close(self) -> None:
        """It holds nothing, but PettingZoo requires this of whatever renders."""
