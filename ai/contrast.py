"""One sentence on what differs between the continuations of two moves."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from statistics import median_low
from typing import NamedTuple

from springtide._util.seeds import derive
from springtide.ai import continuations
from springtide.ai.continuations import Continuation, Step
from springtide.ai.expert import Expert
from springtide.ai.players import deciding_seat
from springtide.engine.ledger import Holding
from springtide.engine.move import Move
from springtide.engine.state import State
from springtide.games.wording import listed

_PAIRS, _PAIRS_WITHOUT_CHANCE = 8, 4
_STEADY = 0.75
"""A difference is told if it goes the same way in this share of the pairs."""
_MOST_MOMENTS = 3
_MOST_TOLD = 4
_TRIFLING = 0.1
"""As a share of the weightiest difference."""
_RIVALS_SHARE = 0.6
"""What another seat holds is of less interest to the mover than what it holds itself."""


class Difference(NamedTuple):
    holding: Holding
    amount: int


class Candidate:
    """A move, with the line that a search expects to follow it."""

    def __init__(self, state: State, line: Sequence[Move], adviser: Expert, seed: int) -> None:
        self._state, self._move = state, line[0]
        player = adviser.with_sims(continuations.SIMULATIONS).without_warnings()
        count = _PAIRS if state.game.title.has_chance else _PAIRS_WITHOUT_CHANCE
        seeds = [derive(seed, "continuation", number) for number in range(count)]
        self.steps: tuple[Step, ...] = Continuation(state, line, player, seeds[0]).steps()
        self._continuations = [Continuation(state, line, player, one) for one in seeds]
        self._stocks: list[tuple[str, list[Counter[Holding]]]] = []

    def against(self, other: "Candidate") -> str:
        """What this move leads to that the other does not, at the first moment that shows any."""
        opening = f"With '{self._move}' rather than '{other._move}'"
        for moment in range(_MOST_MOMENTS):
            (until, ours), (_, theirs) = self._stock(moment), other._stock(moment)
            if differences := _news(list(_steady(ours, theirs)), self._move, other._move):
                return f"{opening}, by {until}, {_told(self._state, differences)}."
        return f"{opening}, nothing differs steadily by {until}."

    def _stock(self, moment: int) -> tuple[str, list[Counter[Holding]]]:
        while len(self._stocks) <= moment:
            until = self._continuations[0].until()
            self._stocks.append((until, [one.take_stock() for one in self._continuations]))
        return self._stocks[moment]


def _steady(
    ours: Sequence[Counter[Holding]], theirs: Sequence[Counter[Holding]]
) -> Iterator[Difference]:
    for holding in dict.fromkeys(one for stock in (*ours, *theirs) for one in stock):
        gaps = [mine[holding] - other[holding] for mine, other in zip(ours, theirs, strict=True)]
        for sign in (1, -1):
            if sum(sign * gap > 0 for gap in gaps) >= _STEADY * len(gaps):
                yield Difference(holding, sign * median_low(sign * gap for gap in gaps))


def _news(differences: list[Difference], *moves: Move) -> list[Difference]:
    """Without what the moves themselves say, and without a loss that is another's win."""
    named = {word for move in moves for word in str(move).split()}
    is_won = any(one.holding.verb == "win" and one.amount > 0 for one in differences)
    return [
        one
        for one in differences
        if not (one.holding.verb == "keep" and one.holding.name in named)
        and not (one.holding.verb == "win" and one.amount < 0 and is_won)
    ]


def _told(state: State, differences: list[Difference]) -> str:
    """The weightiest, the mover's first."""
    seat = deciding_seat(state)

    def weight(one: Difference) -> float:
        share = 1 if one.holding.owner in (seat, None) else _RIVALS_SHARE
        return share * one.holding.weight * abs(one.amount)

    def place(one: Difference) -> tuple[bool, int, bool]:
        owner = one.holding.owner
        return (
            owner != seat,
            -1 if owner is None else owner,
            bool(one.holding.verb and owner is None),
        )

    weighty = sorted(differences, key=weight, reverse=True)[:_MOST_TOLD]
    told = sorted(
        (one for one in weighty if weight(one) > _TRIFLING * weight(weighty[0])), key=place
    )
    clauses = []
    for _, run in groupby(told, key=place):
        own = list(run)
        owner, table = own[0].holding.owner, "the team" if own[0].holding.verb else "the board"
        subject = table if owner is None else state.game.seat_names[owner]
        *first, last = _predicates(own)
        clauses.append(f"{subject} {', '.join([*first, f'and {last}']) if first else last}")
    return "; ".join(clauses) if len(clauses) > 2 else ", while ".join(clauses)


def _predicates(differences: Sequence[Difference]) -> Iterator[str]:
    amounts = [one for one in differences if not one.holding.verb]
    if amounts:
        yield f"has {listed(map(_amount, sorted(amounts, key=lambda one: one.amount < 0)))}"
    for verb in dict.fromkeys(one.holding.verb for one in differences if one.holding.verb):
        alike = [one for one in differences if one.holding.verb == verb]
        gained = listed((one.holding.name for one in alike if one.amount > 0), "")
        lost = " or ".join(one.holding.name for one in alike if one.amount < 0)
        first, space, rest = verb.partition(" ")
        if gained:
            yield f"{first}s{space}{rest} {gained}{lost and ', not '}{lost}"
        else:
            yield f"does not {verb} {lost}"


def _amount(difference: Difference) -> str:
    holding, size, is_more = difference.holding, abs(difference.amount), difference.amount > 0
    match holding.form:
        case "money":
            return f"{holding.name}{size} {'more' if is_more else 'less'}"
        case "measured":
            return f"{size} {'more' if is_more else 'less'} {holding.name}"
    plural = re.sub(r"(?= at | between |$)", "s", holding.name, count=1)
    return f"{size} {'more' if is_more else 'fewer'} {holding.name if size == 1 else plural}"
