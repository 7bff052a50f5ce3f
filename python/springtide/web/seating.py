"""Who may sit at a table. Neither a request nor a log can seat anyone else."""

from collections.abc import Sequence
from typing import get_args

from springtide.ai import Player, player
from springtide.engine.game import Game
from springtide.engine.state import State
from springtide.errors import LogError
from springtide.web.limits import LEAST_THINK_SECONDS, MOST_THINK_SECONDS
from springtide.web.messages import Sitter
from springtide.web.refusals import RequestError

_TIMED = "expert:time="


class Person:
    """Holds the seat of someone whose moves come in requests."""

    name = "human"

    def choose(self, state: State, seed: int) -> str:
        raise AssertionError("a person is never asked by the match")


def recorded(game: Game, sitters: Sequence[Sitter], think: float) -> tuple[str, ...]:
    """The players as a header names them, which `springtide resume` understands too."""
    if len(sitters) != game.players:
        raise RequestError(f"This game has {game.players} seats, not {len(sitters)}.")
    return tuple(f"{_TIMED}{think:g}" if one == "expert" else one for one in sitters)


def seated(name: str) -> Player:
    if name == "human":
        return Person()
    is_level = name in get_args(Sitter) and name != "expert"
    if not is_level and not LEAST_THINK_SECONDS <= think_time(name) <= MOST_THINK_SECONDS:
        raise LogError(f"the server does not seat the player {name!r}")
    return player(name)


def think_time(name: str) -> float:
    """The seconds that a player is given, or 0 for one that answers at once."""
    try:
        return float(name.removeprefix(_TIMED)) if name.startswith(_TIMED) else 0
    except ValueError:
        return 0
