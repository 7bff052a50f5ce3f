"""Springtide's games as `pyspiel.Game`s."""

from __future__ import annotations

from typing import Any, ClassVar

import pyspiel
from msgspec.structs import asdict

from springtide.adapters.openspiel.parameters import (
    Parameters,
    default_parameters,
    game_for,
    parameters_of,
    player_counts,
)
from springtide.adapters.openspiel.state import Observer, SpielState
from springtide.adapters.openspiel.utilities import lowest_utility
from springtide.engine.game import Game
from springtide.engine.title import Title
from springtide.games.registry import game_ids, load, title_of

# The engine's own bound on a game's moves. No tighter one holds for every components file.
_LONGEST_GAME = 200_000


class SpielGame(pyspiel.Game):  # type: ignore[misc]  # pyspiel ships no types
    def __init__(self, rules: Game, components: str = "") -> None:
        moves = len(rules.moves)
        facts = pyspiel.GameInfo(
            num_distinct_actions=moves,
            max_chance_outcomes=moves if rules.title.has_chance else 0,
            num_players=rules.players,
            min_utility=lowest_utility(rules),
            max_utility=1.0,
            utility_sum=None if rules.sides == 1 else 0.0,
            max_game_length=_LONGEST_GAME,
        )
        parameters = parameters_of(asdict(rules.options), components)
        super().__init__(_game_type(rules), facts, parameters)
        self.rules = rules
        """The `springtide.Game`."""

    def new_initial_state(self) -> SpielState:
        return SpielState(self)

    def max_chance_nodes_in_history(self) -> int:
        return _LONGEST_GAME if self.rules.title.has_chance else 0

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> Observer:
        if isinstance(iig_obs_type, dict):  # C++ passes the parameters first if it has no type
            iig_obs_type, params = None, iig_obs_type
        return Observer(self.rules, iig_obs_type, params)

    def __reduce__(self) -> tuple[object, ...]:
        """OpenSpiel's own pickle would lose `rules`."""
        return SpielGame, (self.rules, self.get_parameters()["components"])


class _Registered(SpielGame):
    """OpenSpiel lets go of a game's maker after Python has shut down, which only a class
    survives. So each title has a subclass of this."""

    title: ClassVar[Title]

    def __init__(self, parameters: Parameters) -> None:
        super().__init__(game_for(self.title, parameters), str(parameters.get("components", "")))


def register_games() -> None:
    for game_id in game_ids():
        maker = type(SpielGame.__name__, (_Registered,), {"title": title_of(game_id)})
        pyspiel.register_game(_game_type(load(game_id)), maker)


def _game_type(rules: Game) -> Any:
    kind, title = pyspiel.GameType, rules.title
    chance, information, utility = kind.ChanceMode, kind.Information, kind.Utility
    counts = player_counts(title)
    return kind(
        short_name=f"springtide_{rules.id.replace('-', '_')}",
        long_name=f"Springtide {title.name}",
        dynamics=kind.Dynamics.SEQUENTIAL,
        chance_mode=chance.EXPLICIT_STOCHASTIC if title.has_chance else chance.DETERMINISTIC,
        information=(
            information.IMPERFECT_INFORMATION
            if rules.has_secrets
            else information.PERFECT_INFORMATION
        ),
        utility=utility.IDENTICAL if rules.sides == 1 else utility.ZERO_SUM,
        reward_model=kind.RewardModel.TERMINAL,
        max_num_players=max(counts),
        min_num_players=min(counts),
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=default_parameters(title),
    )
