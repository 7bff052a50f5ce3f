"""Who sits where in each game of a run, and which games share a deal."""

import math
from collections.abc import Sequence
from itertools import combinations, permutations
from typing import NamedTuple

from springtide.engine.game import Game
from springtide.errors import UsageError

MOST_PLAYERS = 32


class Fixture(NamedTuple):
    number: int
    """From 0."""
    deal: int
    """The games of a deal have one seed, and follow one another."""
    seats: tuple[int, ...]
    """The player in each seat."""
    ends_deal: bool


class Schedule:
    """It depends on nothing but the game and the players, so a run can be made longer.

    Sides alternate round the table: seat `s` is on side `s % sides`.
    """

    def __init__(self, game: Game, names: Sequence[str], teams: bool) -> None:
        self.players, self.seats, self.sides = len(names), game.players, game.sides
        if not 1 <= self.players <= MOST_PLAYERS:
            raise UsageError(f"the arena takes 1 to {MOST_PLAYERS} players, not {self.players}")
        if 1 < self.players < self.sides:
            raise UsageError(
                f"this game has {self.sides} sides, so it needs that many players or more,"
                f" not {self.players}; or one, to take every seat"
            )
        self.has_partners = not teams and self.sides < self.seats == self.players
        """Whether each player has one seat of a side. Otherwise it has all of the side's."""
        self._tables = list(combinations(range(self.players), self.sides))
        if self.has_partners:
            self.deal_games = self._distinct_rotations(list(names))
        else:
            self.deal_games = self.players if self.sides == 1 else min(self.sides, self.players)
        self.is_rated = self.sides > 1 and self.players > 1 and not self.has_partners
        self.cycle_games = self.deal_games * (len(self._tables) if self.is_rated else 1)
        """After this many games, everyone has met everyone from every seat."""

    def whole_cycles(self, games: int) -> int:
        """The number of games, rounded up."""
        return math.ceil(games / self.cycle_games) * self.cycle_games

    def are_rivals(self, first: int, second: int) -> bool:
        return (first - second) % self.sides != 0 if self.has_partners else first != second

    def fixture(self, number: int) -> Fixture:
        deal, turn = divmod(number, self.deal_games)
        order = self._order(deal, turn)
        seats = tuple(order[(seat - turn) % len(order)] for seat in range(self.seats))
        return Fixture(number, deal, seats, turn == self.deal_games - 1)

    def _order(self, deal: int, turn: int) -> Sequence[int]:
        if self.has_partners:
            return range(self.players)
        if not self.is_rated:
            return [turn]
        # It can matter whom one sits after, so that changes each time a table comes round.
        cycle, table = divmod(deal, len(self._tables))
        first, *others = self._tables[table]
        orders = list(permutations(others))
        return [first, *orders[cycle % len(orders)]]

    def _distinct_rotations(self, names: list[str]) -> int:
        """Partners who are alike need not change places: it would be the same game again."""
        steps = range(self.sides, self.seats + 1, self.sides)
        return next(step for step in steps if names[step:] + names[:step] == names)
