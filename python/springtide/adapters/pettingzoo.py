"""Every game as a PettingZoo environment in which agents take turns."""

from collections import Counter
from typing import Any

from springtide._util.arguments import checked_seed, shown
from springtide._util.extras import needs_extra
from springtide._util.seeds import derive, seed_or_random
from springtide.engine.game import Game
from springtide.engine.state import CHANCE
from springtide.errors import UsageError
from springtide.games.registry import Components, configure

with needs_extra("pettingzoo", "the PettingZoo adapter"):
    import numpy as np
    from gymnasium import spaces
    from numpy.typing import NDArray
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper

    from springtide.adapters.observations import entry_limits, observe

__all__ = ["env"]

_RENDER_MODES = ("ansi", "human")


def env(
    game: str,
    /,
    *,
    render_mode: str | None = None,
    components: Components = None,
    **options: object,
) -> AECEnv:
    """A game by name, with the options of `springtide.load`."""
    return OrderEnforcingWrapper(Environment(configure(game, options, components), render_mode))


class Environment(AECEnv):  # type: ignore[misc]  # PettingZoo ships no types
    """Agent `player_N` has seat N. Draws and rolls are made between the agents' steps."""

    def __init__(self, game: Game, render_mode: str | None) -> None:
        super().__init__()
        if render_mode is not None and render_mode not in _RENDER_MODES:
            raise UsageError(f"render_mode is 'ansi', 'human' or None, not {shown(render_mode)}")
        self.game = game
        self.position = game.new_state()
        """The `springtide.State`, secrets included."""
        self.render_mode = render_mode
        self.metadata = {
            "name": f"springtide_{game.id.replace('-', '_')}_v{game.revision}",
            "render_modes": list(_RENDER_MODES),
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(game.players)]
        self.action_spaces = {a: spaces.Discrete(len(game.moves)) for a in self.possible_agents}
        self.observation_spaces = {a: _observation_space(game) for a in self.possible_agents}
        self._seed = seed_or_random(None)
        self._draws: Counter[str] = Counter()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Without a seed, the game is a new one that follows from the last seed given."""
        self._seed = derive(self._seed, "next game") if seed is None else checked_seed(seed)
        self._draws.clear()
        self.position = self.game.new_state()
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._go_to_next_decision()

    def step(self, action: Any) -> None:
        """Takes a move's id or its notation. An illegal move is refused and changes nothing."""
        if self.position.is_over:
            self._was_dead_step(action)
            return
        self.position.step(action)
        self._go_to_next_decision()

    def observe(self, agent: str) -> dict[str, NDArray[np.int8]]:
        if agent not in self.possible_agents:
            raise UsageError(f"there is no agent {shown(agent)}; use one of {self.possible_agents}")
        seat = self.possible_agents.index(agent)
        mask = np.zeros(len(self.game.moves), np.int8)
        # The actor's options would tell the others what it holds.
        if seat == self.position.actor:
            mask[self.position.legal_moves()] = 1
        return {"observation": observe(self.position, seat), "action_mask": mask}

    def render(self) -> str | None:
        """The picture of the table, secrets included."""
        if self.render_mode is None:
            raise UsageError("to render, make the environment with render_mode='ansi' or 'human'")
        if self.render_mode == "ansi":
            return str(self.position)
        print(self.position)
        return None

    def close(self) -> None:
        """Nothing is held open."""

    def _go_to_next_decision(self) -> None:
        position = self.position
        while (actor := position.actor) == CHANCE:
            # As in a match, so that a seed deals here what it deals in `springtide.play`.
            source = position.chance_source()
            seed = derive(self._seed, "chance", source, self._draws[source])
            position.step(position.random_move(seed))
            self._draws[source] += 1
        if actor is None:
            self.rewards = dict(zip(self.agents, position.returns(), strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        else:
            self.agent_selection = self.possible_agents[actor]
        if self.render_mode == "human":
            self.render()


def _observation_space(game: Game) -> spaces.Dict:
    return spaces.Dict(
        observation=spaces.Box(0, entry_limits(game), dtype=np.int8),
        action_mask=spaces.Box(0, 1, (len(game.moves),), np.int8),
    )
