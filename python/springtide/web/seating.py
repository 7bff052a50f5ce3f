"""Who may sit at a table. Neither a request nor a log can seat anyone else."""

from collections.abc import Sequence
from typing import get_args

from springtide._util.arguments import shown
from springtide.ai import Player, player
from springtide.ai.seating import people
from springtide.engine.game import Game
from springtide.engine.state import State
from springtide.web.limits import LEAST_THINK_SECONDS, MOST_THINK_SECONDS
from springtide.web.messages import PlayerKind
from springtide.web.refusals import RequestError

_TIMED = "expert:time="


class Person:
    """Holds the seat of someone whose moves come in requests."""

    name = "human"

    def choose(self, state: State, seed: int) -> str:
        raise AssertionError("a person is never asked by the match")


def recorded(game: Game, kinds: Sequence[PlayerKind], think: float) -> tuple[str, ...]:
    """The players as a header names them, which `springtide resume` understands too."""
    if len(kinds) != game.players:
        raise RequestError(f"This game has {game.players} seats, not {len(kinds)}.")
    return tuple(f"{_TIMED}{think:g}" if one == "expert" else one for one in kinds)


def seated(name: str) -> Player:
    if people([name]):
        return Person()
    is_level = name in get_args(PlayerKind) and name != "expert"
    if not is_level and not LEAST_THINK_SECONDS <= think_time(name) <= MOST_THINK_SECONDS:
        raise RequestError(
            f"The server does not seat the player {shown(name)}. Go on with this game at a"
            " terminal, or upload its log and play on from it."
        )
    return player(name)


def think_time(name: str) -> float:
    """The seconds that a player is given, or 0 for one that answers at once."""
    try:
        return float(name.removeprefix(_TIMED)) if name.startswith(_TIMED) else 0
    except ValueError:
        return 0
