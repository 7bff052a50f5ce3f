"""Who may sit at a table. Neither a request nor a log can seat anyone else."""

import re
from collections.abc import Mapping

from springtide._util.arguments import shown
from springtide.ai import Expert, Player, player
from springtide.ai.levels import LEVELS, Level
from springtide.ai.networks import named_weights
from springtide.ai.players import name_of
from springtide.ai.seating import people
from springtide.ai.specs import HOUSE
from springtide.engine.game import Game
from springtide.engine.state import State
from springtide.errors import UsageError
from springtide.web.limits import LEAST_THINK_SECONDS, MOST_THINK_SECONDS
from springtide.web.messages import Sitting
from springtide.web.refusals import RequestError

_KINDS = ("human", *LEVELS, "expert", "random")
_TIMED = "expert:time="
_LONGEST_NAME = 30
_HOUSE_NAME = re.compile(r"\w[\w-]{0,29}")


class Person:
    """Holds the seat of someone whose moves come in requests."""

    name = "human"

    def choose(self, state: State, seed: int) -> str:
        raise AssertionError("a person is never asked by the match")


class House:
    """The players that the server's owner offers. Only its command line says what they are."""

    def __init__(self, specs: Mapping[str, str]) -> None:
        self._specs = {f"{HOUSE}:{name}": spec for name, spec in specs.items()}
        self._only_games: dict[str, str] = {}
        for name, spec in specs.items():
            if not _HOUSE_NAME.fullmatch(name):
                raise UsageError(
                    f"a player's NAME is up to 30 letters, digits, - and _, not {shown(name)}"
                )
            made = player(spec)
            if name_of(made) == "human":
                raise UsageError("--player offers a bot; people can always sit down")
            if isinstance(made, Expert | Level) and made.weights is not None:
                self._only_games[f"{HOUSE}:{name}"] = named_weights(made.weights).stamp.game

    def offers(self, game: Game) -> list[str]:
        return [one for one in self._specs if self._only_games.get(one, game.id) == game.id]

    def recorded(self, game: Game, sitting: Sitting) -> tuple[str, ...]:
        """The players as a header names them."""
        kinds = sitting.seats
        if len(kinds) != game.players:
            raise RequestError(f"This game has {game.players} seats, not {len(kinds)}.")
        for kind in kinds:
            if kind not in (*_KINDS, *self.offers(game)):
                raise RequestError(f"This server has no player {shown(kind)} for this game.")
        names = dict(enumerate(sitting.names))
        bots = {"expert": f"{_TIMED}{sitting.think:g}"}
        return tuple(
            _persons_name(names.get(seat, "")) if kind == "human" else bots.get(kind, kind)
            for seat, kind in enumerate(kinds)
        )

    def seated(self, name: str) -> Player:
        if people([name]):
            return Person()
        if name in self._specs:
            return player(self._specs[name])
        is_level = name in _KINDS and name != "expert"
        if not is_level and not LEAST_THINK_SECONDS <= think_time(name) <= MOST_THINK_SECONDS:
            raise RequestError(
                f"The server does not seat the player {shown(name)}. Go on with this game at a"
                " terminal, or upload its log and play on from it."
            )
        return player(name)


def _persons_name(typed: str) -> str:
    name = " ".join(typed.split()) or "human"
    if len(name) > _LONGEST_NAME or not name.isprintable():
        raise RequestError(f"A name has up to {_LONGEST_NAME} letters, and no control character.")
    if not people([name]):
        raise RequestError(f"The name {shown(name)} would be taken for a bot's. Choose another.")
    return name


def think_time(name: str) -> float:
    """The seconds that a player is given, or 0 for one that answers at once."""
    try:
        return float(name.removeprefix(_TIMED)) if name.startswith(_TIMED) else 0
    except ValueError:
        return 0
