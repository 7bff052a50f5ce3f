"""What a run found. It holds no timings, so equal runs give equal results."""

from typing import Any

from msgspec import Struct

from springtide.ai.arena.intervals import Interval
from springtide.ai.arena.sprt import Verdict


class Rate(Struct, frozen=True):
    """How often a seat won, or those who had a certain faction, role or card."""

    name: str
    count: int
    win_rate: float
    interval: Interval


class PlayerResult(Struct, frozen=True):
    player: str
    games: int
    wins: float
    """A shared win counts as its share."""
    win_rate: float
    interval: Interval
    mean_score: float | None
    """Over the games that nobody forfeited; None if there were none."""
    score_interval: Interval | None
    rating: float | None
    """In Elo points above the first player. None where players are partners or do not meet."""
    rating_interval: tuple[float | None, float | None] | None
    """An end is None if the games set no bound there."""
    forfeits: dict[str, int]
    """By kind."""
    defeats: dict[str, int]
    """How its co-operative games were lost."""
    seats: list[Rate]
    scores: dict[int, int]
    """How often it made each score."""


class HeadToHead(Struct, frozen=True):
    """Two players, by their places in `results`, over the deals that both played."""

    first: int
    second: int
    deals: int
    lead: float
    """The first's win rate less the second's."""
    interval: Interval
    margin: float | None
    """Likewise, of mean scores."""
    margin_interval: Interval | None


class ForfeitedGame(Struct, frozen=True):
    game: int
    """From 1, as in the archive."""
    player: int
    kind: str
    cause: str


class SprtResult(Struct, frozen=True):
    verdict: Verdict
    """Of the first player against its rivals."""
    lead: float


class ArenaResult(Struct, frozen=True):
    game: str
    games: int
    distinct_games: int
    """Without repeats: games in which the same players made the same moves from the same seats."""
    seed: str
    results: list[PlayerResult]
    options: dict[str, Any]
    changes: dict[str, Any]
    """The components that differ from the standard ones, by dotted key."""
    opening: int
    """The decisions of each seat that were made for the players, to vary the deals."""
    from_position: bool
    sides: int
    """1 in a co-operative game."""
    deals: int
    cycle: int
    """The games in which everyone meets everyone from every seat."""
    head_to_head: list[HeadToHead]
    sprt: SprtResult | None
    forfeits: list[ForfeitedGame]
    """The first hundred. An archive has them all."""
    defeats: dict[str, int]
    """How co-operative games were lost."""
    seats: list[Rate]
    """This and the rest leave out forfeited games."""
    traits: dict[str, list[Rate]]
    """By kind: faction, role, building and so on."""
    lengths: dict[int, int]
    """How often a game took each number of decisions."""
    warnings: list[str]
    """What a reader should know before trusting the figures."""
