"""Adding up a run, a game at a time, in memory that grows by eight bytes a game."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from itertools import combinations
from statistics import fmean
from typing import Generic, TypeVar

from springtide.ai.arena import results
from springtide.ai.arena.intervals import Mean
from springtide.ai.arena.outcomes import Outcome
from springtide.ai.arena.ratings import Rating, Ratings
from springtide.ai.arena.repeats import Repeats
from springtide.ai.arena.schedule import Fixture, Schedule
from springtide.ai.arena.sprt import Sprt
from springtide.engine.components import standard_components
from springtide.engine.game import Game
from springtide.engine.overrides import as_data, differences
from springtide.log.arena_records import ArenaRun

Key = TypeVar("Key", bound=Hashable)

_LISTED_FORFEITS = 100
_MOST_STALE_DEALS = 100
"""After this many deals in a row with no new game, a sequential test has nothing to wait for."""


class _Means(Generic[Key]):
    """Means by key, and the values of the deal under way."""

    def __init__(self) -> None:
        self.of: defaultdict[Key, Mean] = defaultdict(Mean)
        self.deal: defaultdict[Key, list[float]] = defaultdict(list)

    def end_deal(self, novelty: float) -> dict[Key, float]:
        """Gives the deal's own means."""
        deal, self.deal = self.deal, defaultdict(list)
        for key, values in deal.items():
            self.of[key].add(sum(values), len(values), novelty)
        return {key: fmean(values) for key, values in deal.items()}

    def rate(self, key: Key, name: str) -> results.Rate:
        mean = self.of[key]
        return results.Rate(name, mean.count, mean.value, mean.share_interval())


class Tally:
    def __init__(self, game: Game, run: ArenaRun, sprt_lead: float | None = None) -> None:
        self.games = 0
        self._game, self._run = game, run
        self._schedule = Schedule(game, run.players, run.teams)
        self._sprt = None if sprt_lead is None else Sprt(sprt_lead)
        self._ratings, self._repeats = Ratings(), Repeats()
        self.warnings: list[str] = []
        self._returns, self._scores, self._seats = _Means[int](), _Means[int](), _Means[int]()
        self._players_seats = _Means[tuple[int, int]]()
        self._traits = _Means[tuple[str, str]]()
        self._shares: defaultdict[tuple[int, int], Mean] = defaultdict(Mean)
        self._margins: defaultdict[tuple[int, int], Mean] = defaultdict(Mean)
        self._forfeited: list[results.ForfeitedGame] = []
        self._lengths: Counter[int] = Counter()
        self._all_defeats: Counter[str] = Counter()
        self._spreads = [Counter[int]() for _ in run.players]
        self._forfeits = [Counter[str]() for _ in run.players]
        self._defeats = [Counter[str]() for _ in run.players]

    @property
    def can_stop(self) -> bool:
        if self._sprt is None:
            return False
        is_stale = self._repeats.stale_deals >= max(_MOST_STALE_DEALS, self._schedule.cycle_games)
        return is_stale or self._sprt.verdict != "undecided"

    def add(self, outcome: Outcome) -> None:
        """The next game of the schedule."""
        fixture = self._schedule.fixture(self.games)
        self.games += 1
        self._repeats.add(outcome.key)
        self.warnings += outcome.warnings
        for player in set(fixture.seats):
            seats = [seat for seat, seated in enumerate(fixture.seats) if seated == player]
            self._add_player(player, seats, outcome)
        if outcome.defeat is not None:
            self._all_defeats[outcome.defeat] += 1
        if (forfeit := outcome.forfeit) is None:
            self._add_table(fixture, outcome)
        else:
            player = fixture.seats[forfeit.seat]
            self._forfeits[player][forfeit.kind] += 1
            if len(self._forfeited) < _LISTED_FORFEITS:
                listed = results.ForfeitedGame(self.games, player, forfeit.kind, forfeit.cause)
                self._forfeited.append(listed)
        if fixture.ends_deal:
            self._end_deal(is_whole=True)

    def _add_player(self, player: int, seats: list[int], outcome: Outcome) -> None:
        self._returns.deal[player].append(fmean(outcome.returns[seat] for seat in seats))
        if outcome.defeat is not None:
            self._defeats[player][outcome.defeat] += 1
        if outcome.scores is not None:
            by_side = {seat % self._schedule.sides: outcome.scores[seat] for seat in seats}
            self._scores.deal[player].extend(by_side.values())
            self._spreads[player].update(by_side.values())

    def _add_table(self, fixture: Fixture, outcome: Outcome) -> None:
        sides, returns = self._schedule.sides, outcome.returns
        self._lengths[outcome.decisions] += 1
        for seat, player in enumerate(fixture.seats):
            self._seats.deal[seat].append(returns[seat])
            self._players_seats.deal[player, seat].append(returns[seat])
        had = {
            (kind, name, side)
            for kind, name, seat in outcome.traits
            for side in (range(sides) if seat is None else [seat % sides])
        }
        for kind, name, side in sorted(had):
            self._traits.deal[kind, name].append(returns[side])

    def _end_deal(self, *, is_whole: bool) -> None:
        novelty = self._repeats.end_deal()
        returns, scores = self._returns.end_deal(novelty), self._scores.end_deal(novelty)
        for means in (self._seats, self._players_seats, self._traits):
            means.end_deal(novelty)
        if not is_whole:
            return
        for a, b in combinations(sorted(returns), 2):
            if self._schedule.are_rivals(a, b):
                self._shares[a, b].add((1 + returns[a] - returns[b]) / 2, novelty=novelty)
                if a in scores and b in scores:
                    self._margins[a, b].add(scores[a] - scores[b], novelty=novelty)
        if self._schedule.is_rated:
            self._ratings.add(returns, novelty)
        if self._sprt is not None and 0 in returns:
            rivals = [returns[one] for one in returns if self._schedule.are_rivals(0, one)]
            self._sprt.add(returns[0] - fmean(rivals), novelty)

    def result(self) -> results.ArenaResult:
        """This ends the tally."""
        self._end_deal(is_whole=False)
        game, schedule, sprt = self._game, self._schedule, self._sprt
        ratings = dict(enumerate(self._ratings.fit(schedule.players) or []))
        traits: dict[str, list[results.Rate]] = {}
        for kind, name in sorted(self._traits.of):
            traits.setdefault(kind, []).append(self._traits.rate((kind, name), name))
        return results.ArenaResult(
            game=game.id,
            games=self.games,
            distinct_games=self._repeats.distinct,
            seed=self._run.seed,
            results=[self._player(one, ratings.get(one)) for one in range(schedule.players)],
            options=as_data(game.options),
            changes=differences(standard_components(game.title), game.components),
            opening=self._run.opening,
            from_position=self._run.start is not None,
            sides=schedule.sides,
            deals=schedule.fixture(self.games - 1).deal + 1,
            cycle=schedule.cycle_games,
            head_to_head=[self._head_to_head(*pair) for pair in sorted(self._shares)],
            sprt=None if sprt is None else results.SprtResult(sprt.verdict, sprt.lead),
            forfeits=self._forfeited,
            defeats=dict(self._all_defeats.most_common()),
            seats=[self._seats.rate(seat, name) for seat, name in enumerate(game.seat_names)],
            traits=traits,
            lengths=dict(sorted(self._lengths.items())),
            warnings=[*self.warnings, *self._caveats()],
        )

    def _caveats(self) -> Iterator[str]:
        games, distinct, schedule = self.games, self._repeats.distinct, self._schedule
        if distinct < games:
            yield (
                f"Distinct games: {distinct:,} of {games:,}. The others are repeats, which count"
                " towards the rates but do not narrow the intervals."
            )
        if schedule.deal_games > 1 and len(set(self._run.players)) == 1 and distinct < games:
            yield "Equal players repeat each other's games; name just one for a new deal each game."
        if forfeits := sum(kinds.total() for kinds in self._forfeits):
            yield f"Forfeited games: {forfeits:,} of {games:,}. They count towards the win rates."
        if self._sprt is None and games % schedule.cycle_games:
            cycle = schedule.cycle_games
            yield f"Seats and rivals come out even only in a multiple of {cycle} games."
        if self._sprt is not None and self._sprt.verdict != "undecided":
            yield "The intervals make no allowance for stopping early."

    def _player(self, player: int, rating: Rating | None) -> results.PlayerResult:
        returns, scores = self._returns.of[player], self._scores.of[player]
        seats = enumerate(self._game.seat_names)
        return results.PlayerResult(
            player=self._run.players[player],
            games=returns.count,
            wins=returns.total,
            win_rate=returns.value,
            interval=returns.share_interval(),
            mean_score=scores.value if scores.count else None,
            score_interval=scores.points_interval(),
            rating=None if rating is None else rating.elo,
            rating_interval=None if rating is None else (rating.low, rating.high),
            forfeits=dict(self._forfeits[player].most_common()),
            defeats=dict(self._defeats[player].most_common()),
            seats=[self._players_seats.rate((player, seat), name) for seat, name in seats],
            scores=dict(sorted(self._spreads[player].items())),
        )

    def _head_to_head(self, first: int, second: int) -> results.HeadToHead:
        share, margin = self._shares[first, second], self._margins[first, second]
        low, high = share.share_interval()
        return results.HeadToHead(
            first=first,
            second=second,
            deals=share.deals,
            lead=2 * share.value - 1,
            interval=(2 * low - 1, 2 * high - 1),
            margin=margin.value if margin.count else None,
            margin_interval=margin.points_interval(),
        )
