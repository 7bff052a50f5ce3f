"""What the header of a game that the arena played says about its run."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta

ForfeitKind = Literal["error", "illegal_move", "time", "crash"]
Seed = Annotated[str, Meta(pattern=r"\A[0-9]{1,39}\Z")]


class ArenaRun(msgspec.Struct, frozen=True, omit_defaults=True):
    """With the game, all that decides who sits where in a run of the arena, and who forfeits."""

    seed: Seed
    players: tuple[str, ...]
    teams: bool
    """Whether each player has all the seats of a side."""
    time_limit_ms: Annotated[int, Meta(ge=1, le=2**32 - 1)] | None
    build: str | None = None
    """A digest of the Springtide that played. The first release stored none."""
    fingerprints: tuple[str, ...] = ()
    """For each player: a digest if it was given as an object, and otherwise empty."""
    opening: Annotated[int, Meta(ge=0, le=1000)] = 0
    """The decisions of each seat that are made for the players."""
    is_opening_random: bool = False
    start: str | None = None
    """A digest of the position from which the games start, if there is one."""


class Forfeit(msgspec.Struct, frozen=True):
    """Why a game stops short."""

    seat: Annotated[int, Meta(ge=0, le=255)]
    kind: ForfeitKind
    cause: str


class ArenaGame(msgspec.Struct, frozen=True, omit_defaults=True):
    run: ArenaRun
    number: Annotated[int, Meta(ge=1, le=2**32 - 1)]
    forfeit: Forfeit | None
    files: dict[str, str] = {}
    """The digest of each file that the players first used in this game."""
    warnings: tuple[str, ...] = ()
    """Those that the players first gave in this game."""
