"""What a game gives the shared suite, and the seeded games that the suite then looks at."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

import pytest

import springtide as st
from springtide.ai import player

GAMES_FOLDER = Path(__file__).parents[1] / "games"


@dataclass(frozen=True, eq=False)
class Case:
    """Each `tests/games/<game>/case.py` has one, called `CASE`."""

    game: str
    line_ups: list[dict]
    """Options for `st.load`: every player count and option. The first is the narrated game's."""
    max_state_bytes: int
    invariants: Callable
    """Given (game, view of everything), asserts the spec's invariants, independently of Rust."""
    random_games: int = 4
    """For each line-up, beside one searched game."""
    late_positions: Callable = lambda game, rng: []
    """Given (game, random.Random), more States to play from."""
    set_positions: Callable = list
    """Gives States from which every legal move is tried."""
    sightings: Callable = lambda state, event: []
    """Given an event and the State before its move, names of what it shows, such as a power."""
    must_be_seen: frozenset = field(default_factory=frozenset)
    perft_depth: int = 3
    perft_positions: Callable = dict
    """Gives awkward States by name, whose counts are pinned beside those that the suite picks."""
    is_long: bool = True
    """Whether even a random game lasts for more than 30 moves."""

    @property
    def package(self):
        return self.game.replace("-", "_")

    @property
    def folder(self):
        return GAMES_FOLDER / self.package


class Step(NamedTuple):
    before: st.State
    move: st.Move
    events: list
    after: st.State


CASES = [
    import_module(f"tests.games.{path.parent.name}.case").CASE
    for path in sorted(GAMES_FOLDER.glob("*/case.py"))
]

every_game = pytest.mark.parametrize("case", CASES, ids=lambda case: case.package)
every_long_game = pytest.mark.parametrize(
    "case", [case for case in CASES if case.is_long], ids=lambda case: case.package
)


def play_from(state, rng, bot=None):
    """The steps of one game, at random or with the bot in every seat."""
    steps = []
    while not state.is_over:
        seed = rng.getrandbits(64)
        is_random = bot is None or state.actor == st.CHANCE
        move = state.random_move(seed) if is_random else bot.choose(state, seed)
        after = state.copy()
        steps.append(Step(state, move, after.apply(move), after))
        state = after
        assert len(steps) < 50_000, "the game does not end"
    return steps


@cache
def whole_games(case):
    games = []
    for options in case.line_ups:
        game, rng = st.load(case.game, **options), random.Random(repr(options))
        games += [play_from(game.new_state(), rng) for _ in range(case.random_games)]
        games.append(play_from(game.new_state(), rng, player("mcts:sims=12")))
    return games


@cache
def all_steps(case):
    steps = [step for game in whole_games(case) for step in game]
    for options in case.line_ups:
        game, rng = st.load(case.game, **options), random.Random(repr(options))
        for position in case.late_positions(game, rng):
            steps += play_from(position, rng)
    for position in case.set_positions():
        for move in position.legal_moves():
            after = position.copy()
            steps.append(Step(position, move, after.apply(move), after))
    return steps


@cache
def _steps_where(case, where):
    return [step for step in all_steps(case) if where(step)]


def some_steps(case, count, where=lambda step: True):
    steps = _steps_where(case, where)
    return random.Random(count).sample(steps, min(count, len(steps)))


def is_real_choice(step):
    return step.before.actor != st.CHANCE and len(step.before.legal_moves()) > 1
