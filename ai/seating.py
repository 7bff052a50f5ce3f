"""Who sits in each seat of a game, and what its log calls them."""

import os
from collections.abc import Sequence
from contextlib import suppress

from springtide._util.arguments import shown
from springtide.ai.briefing import is_observer
from springtide.ai.players import Player, name_of
from springtide.ai.specs import is_bot, is_built_in, player
from springtide.engine.game import Game
from springtide.errors import UsageError
from springtide.log.damage import command
from springtide.log.log import Log
from springtide.log.records import Header

# With the most that a log may ask for. A long search is merely slow, and Ctrl-C ends it.
_SETTINGS_FROM_A_LOG = {
    "sims": None,
    "time": None,
    "rung": None,
    "loop": None,
    "exploration": None,
    "threads": max(16, os.cpu_count() or 1),
    "memory": 2048,
}


def people(header_or_players: Header | Sequence[str]) -> tuple[int, ...]:
    """The seats in which a person sits. Any name but a known bot's, such as `Ann`, is a person's.

    A bot that is mistaken for a person only has secrets kept from it, which is the safe mistake.
    """
    if isinstance(header_or_players, Header):
        is_from_the_arena = header_or_players.arena is not None
        return () if is_from_the_arena else people(header_or_players.players)
    return tuple(seat for seat, name in enumerate(header_or_players) if not is_bot(name))


def recorded_name(player: Player) -> str:
    """Someone's own bot is not recorded under a built-in name, which `resume` would believe."""
    name, kind = name_of(player), type(player)
    if is_built_in(name) and not kind.__module__.startswith("springtide."):
        name = f"{kind.__module__}:{kind.__name__}"
    return name.encode(errors="backslashreplace").decode()


def names_after(recorded: Sequence[str], players: Sequence[Player]) -> tuple[str, ...]:
    """What a header should call these players. One that it already describes keeps its spelling."""

    def name_after(old: str, new: str) -> str:
        with suppress(UsageError):
            if old != new and _distrust(old) is None and recorded_name(player(old)) == new:
                return old
        return new

    return tuple(map(name_after, recorded, map(recorded_name, players)))


def must_be_named(recorded: Sequence[str]) -> bool:
    """Whether `resume` has to be told these players, since it would not take the log's word."""
    return any(map(_distrust, recorded))


def named_by(log: Log) -> list[Player]:
    """A log is untrusted: it never gets to import code, open a file or exhaust the machine."""
    players = []
    for spec in log.header.players:
        try:
            if (reason := _distrust(spec)) is not None:
                raise UsageError(reason)
            players.append(player(spec))
        except UsageError as refusal:
            how = command("resume", log.path or "FILE", *["PLAYER"] * log.game.players)
            raise UsageError(
                f"{log.path}: a log cannot start the player {shown(spec)}:"
                f" {str(refusal).rstrip('.')}. Name a player for each seat again: {how}"
            ) from None
    return players


def _distrust(spec: str) -> str | None:
    """Why a player may not be made on a log's word alone, if there is a reason."""
    if not is_built_in(spec):
        return "it is not built in"
    for setting in filter(None, spec.strip().partition(":")[2].split(",")):
        key, _, value = (part.strip() for part in setting.partition("="))
        if key not in _SETTINGS_FROM_A_LOG:
            return f"its setting {shown(key)} could name a file or code"
        most = _SETTINGS_FROM_A_LOG[key]
        if most is not None and not (value.isdecimal() and float(value) <= most):
            return f"a log may ask for no more than {key}={most}"
    return None


def require_player(one: Player) -> Player:
    if isinstance(one, type) or not callable(getattr(one, "choose", None)):
        raise UsageError(f"{shown(one)} is not a player: an object with choose(state, seed)")
    return one


def seated(game: Game, players: Sequence[Player | str]) -> list[Player]:
    if isinstance(players, str) or not isinstance(players, Sequence):
        raise UsageError(f"the players are a list with one for each seat, not {shown(players)}")
    if len(players) != game.players:
        raise UsageError(
            f"this game has {game.players} seats, but {len(players)} players were given"
        )
    made = [require_player(player(one) if isinstance(one, str) else one) for one in players]
    for one in made:
        if game.has_secrets and is_observer(one) and sum(one is other for other in made) > 1:
            raise UsageError(
                f"{name_of(one)} observes the game, so in two seats it would hear the secrets of"
                " both; make one for each seat"
            )
    return made
