"""The questions that a review puts to the expert. Each is asked from one seat's knowledge."""

from collections.abc import Iterable, Sequence
from math import ceil, fsum
from statistics import fmean
from typing import NamedTuple

from springtide._util.seeds import derive
from springtide.ai.draws import Draws, passed
from springtide.ai.exact import MOST_NODES, Solver
from springtide.ai.expert import Expert
from springtide.ai.networks import shipped_weights
from springtide.ai.players import deciding_seat
from springtide.ai.review.results import Side
from springtide.ai.search_results import SearchResult
from springtide.engine.game import Game
from springtide.engine.state import CHANCE, State

_PLAYOUTS = 256
_NODES_FOR_A_SIMULATION = 4000
_MOST_RUNS, _SIMS_FOR_A_RUN = 160, 10

EFFORTS = (0.5, 1.0, 1.5, 2.0)
"""The sizes of search on offer, as multiples of the usual one."""
HASTY = 0.125
"""One more, for questions that are asked many times over."""


class Prospect(NamedTuple):
    chance: float
    lead: float | None


def sides_of(game: Game) -> tuple[Side, ...]:
    *_, labels = game.new_state().native.inputs()
    teams = [
        tuple(seat for seat, its in enumerate(labels) if its == label)
        for label in sorted(set(labels))
    ]
    if len(teams) == 1:
        return (Side("The team", teams[0]),)
    return tuple(Side(" and ".join(game.seat_names[s] for s in team), team) for team in teams)


def mean_of(rows: Iterable[Sequence[float]]) -> list[float]:
    """The mean of each column."""
    return [fsum(column) / len(column) for column in zip(*rows, strict=True)]


class Analyst:
    def __init__(self, game: Game, sims: int, weights: str | None) -> None:
        self.game = game
        self.sides = sides_of(game)
        self.looks_ahead = len(self.sides) == 1 and not game.has_secrets
        """A team's network is asked only before a run of draws, and is a poor judge within one."""
        self.has_network = weights is not None or shipped_weights(game.id) is not None
        self._runs = min(sims / _SIMS_FOR_A_RUN, _MOST_RUNS)
        self._nodes = min(sims * _NODES_FOR_A_SIMULATION, MOST_NODES)
        self.expert = expert = Expert(weights=weights)
        self._experts = {
            effort: expert.with_sims(ceil(effort * sims)) for effort in (HASTY, *EFFORTS)
        }
        if self.has_network:
            # Unfit weights are refused, or warned of, here and not in some thread.
            expert.chances(game.new_state(), 0)

    def side_of(self, seat: int) -> int:
        return next(number for number, side in enumerate(self.sides) if seat in side.seats)

    def search(self, state: State, seed: int, effort: float = 1.0) -> SearchResult:
        world = state.resample(deciding_seat(state), derive(seed, "world"))
        return self._experts[effort].search(world, seed)

    def solver(self, state: State) -> Solver:
        return Solver(state, self._nodes)

    def exact_chances(self, solver: Solver) -> list[float] | None:
        """A solver has at most two sides."""
        if (first := solver.value(self.sides[0].seats[0])) is None:
            return None
        return [first, 1 - first][: len(self.sides)]

    def chances(self, state: State, viewer: int, seed: int, effort: float = 1.0) -> list[float]:
        """Each side's winning chance: by a search where one can tell them all, else at a glance."""
        if self.looks_ahead and passed(state).actor == CHANCE:
            return self.after_draws(state, seed, share=0.25)
        if not self.game.has_secrets and len(self.sides) <= 2:
            state = state.copy()
            while len(forced := state.legal_moves()) == 1:
                state.step(forced[0])
            if state.actor not in (None, CHANCE):
                return self._by_side(self.searched_chances(state, seed, effort))
        return self.glance(state, viewer, seed)

    def glance(self, state: State, viewer: int, seed: int) -> list[float]:
        """Each side's winning chance, without search."""
        if state.is_over:
            return self._by_side(state.returns())
        if self.has_network:
            return self._by_side(self._experts[1.0].chances(state, viewer, seed))
        return self._by_side(_by_playouts(state, viewer, seed))

    def after_draws(self, state: State, seed: int, share: float) -> list[float]:
        """A team's mean chance once the draws that are due are made, by a share of the effort."""
        runs = ceil(share * self._runs) if passed(state).actor == CHANCE else 1
        return mean_of(self._after_a_run(state, derive(seed, "run", n)) for n in range(runs))

    def _after_a_run(self, state: State, seed: int) -> list[float]:
        draws = Draws(seed)
        while (rested := passed(state)).actor == CHANCE:
            draws.make(state := rested)
        if rested.is_over:  # an optional decision on the way may save the game
            return self.chances(state, 0, seed, HASTY)
        return self.glance(rested, 0, seed)

    def speaks_for(self, actor: int, seat: int) -> bool:
        """Whether a search by the actor also tells the seat's chance, as the seat knows it."""
        if self.game.has_secrets:
            return actor == seat
        return len(self.sides) == 2 or self.side_of(actor) == self.side_of(seat)

    def searched_chances(self, state: State, seed: int, effort: float = 1.0) -> list[float]:
        """For each seat that the actor speaks for, its chance after the best of several moves."""
        return [prospect.chance for prospect in self.prospects(state, seed, effort)]

    def prospects(self, state: State, seed: int, effort: float = 1.0) -> list[Prospect]:
        """As `searched_chances`, with the leads."""
        best = self.search(state, seed, effort).moves[0]
        assert best.value is not None
        own = Prospect(best.value, best.margin)
        rivals = Prospect(1 - best.value, None if best.margin is None else -best.margin)
        allies = self.sides[self.side_of(deciding_seat(state))].seats
        return [own if seat in allies else rivals for seat in range(self.game.players)]

    def final_lead(self, state: State, seat: int) -> float | None:
        """Over the mean of the seat's rivals, if it has any and the game is over."""
        allies, scores = self.sides[self.side_of(seat)].seats, state.scores()
        rivals = [points for other, points in enumerate(scores) if other not in allies]
        return scores[seat] - fmean(rivals) if rivals and state.is_over else None

    def _by_side(self, by_seat: Sequence[float]) -> list[float]:
        return [by_seat[side.seats[0]] for side in self.sides]


def _by_playouts(state: State, viewer: int, seed: int) -> list[float]:
    results = []
    for number in range(_PLAYOUTS):
        world = state.resample(viewer, derive(seed, "world", number))
        values, moves_played = world.rollout(derive(seed, "playout", number))
        if moves_played == 0 and not state.game.has_secrets:
            return values  # the game has an evaluation of its own, which never varies
        results.append(values)
    return mean_of(results)
