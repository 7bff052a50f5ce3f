"""A study of balance: a baseline and its variations, on the same deals, by a mix of players."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from springtide._util.arguments import checked_seed, shown, whole_number
from springtide._util.files import FilePath, as_path, reporting
from springtide._util.schema import convert
from springtide._util.seeds import derive
from springtide.ai.arena.intervals import Interval
from springtide.ai.arena.outcomes import Outcome
from springtide.ai.arena.run import run_arena
from springtide.ai.arena.schedule import Schedule
from springtide.ai.study import differences as measuring
from springtide.ai.study.adapting import Adapted, adapt, needs_adapting, uses_shipped_network
from springtide.ai.study.differences import Deal, Difference, Figure
from springtide.engine import overrides
from springtide.engine.components import read_components, standard_components
from springtide.engine.game import Game
from springtide.errors import LogError, UsageError

GAMES, MOST_GAMES, MOST_ARMS = 300, 100_000, 100

Progress = Callable[[str, float], None]
"""Told what is being done, and the share of that which is done."""


class Variation(NamedTuple):
    key: str
    value: Any
    game: Game


class Arm(Struct, frozen=True):
    key: str | None
    """This and `value` are None for the baseline."""
    value: Any
    options: dict[str, Any]
    changes: dict[str, Any]
    """The components that differ from the standard ones."""
    games: int
    distinct_games: int
    network: Adapted | None
    figures: list[Figure]
    differences: list[Difference]
    """From the baseline."""
    is_flagged: bool
    disagreements: list[str]
    """Where the players differ by more than their intervals."""


class SweepResult(Struct, frozen=True):
    game: str
    seed: str
    players: list[str]
    opening: int
    baseline: Arm
    results: list[Arm]
    warnings: list[str]


def usual_players(game: Game) -> list[str]:
    return ["elite", *(f"expert:sims={sims}" for sims in game.title.study_sims)]


def varied(game: Game, key: str, value: Any) -> Game:
    """With another value of an option, of a component's dotted key, or of `components`."""
    title, options, parts = game.title, game.options, game.components
    if key == "components":
        parts = read_components(title, value, parts)
    elif "." in key:
        parts = overrides.overridden(parts, {key: value}, f"{game.id} components", UsageError)
    else:
        given = _given_options(game, key) | {key: value}
        options = convert(given, title.options, f"{game.id} options", UsageError)
    return Game(title, options, parts)


def _given_options(game: Game, varied: str) -> dict[str, Any]:
    """Without those that follow from the others, as the factions may from the players."""
    given: dict[str, Any] = overrides.as_data(game.options)
    for key in [key for key in given if key != varied]:
        fewer = {name: value for name, value in given.items() if name != key}
        with suppress(msgspec.ValidationError):
            given = fewer if msgspec.convert(fewer, game.title.options) == game.options else given
    return given


def run_sweep(
    game: Game,
    vary: Mapping[str, Sequence[Any]] | Sequence[Variation] = (),
    games: int = GAMES,
    seed: int = 1,
    jobs: int = 1,
    *,
    players: Sequence[str] | None = None,
    training: int | None = None,
    archive: FilePath | None = None,
    cluster: str | None = None,
    on_progress: Progress = lambda _what, _share: None,
) -> SweepResult:
    """Play `games` of the game as it is, and as many with each value of each key in `vary`.

    The `players` share the games, and each takes every seat. If any components are not the standard
    ones, every arm's network first gets `training` games of self-play. `archive` is a folder, whose
    games are not played again.
    """
    if not isinstance(game, Game):
        raise UsageError(f"{shown(game)} is not a Game: make one with springtide.load")
    variations = _variations(game, vary)
    players = usual_players(game) if players is None else players
    if isinstance(players, str) or not players or not all(isinstance(one, str) for one in players):
        raise UsageError(f"the players are a list of descriptions, not {shown(players)}")
    games = whole_number("the number of games", games, len(players), MOST_GAMES)
    is_changed = any(map(needs_adapting, [game, *(one.game for one in variations)]))
    adapts = is_changed and training != 0 and any(map(uses_shipped_network, players))
    folder = None if archive is None else as_path(archive, LogError)
    changed = [
        list(overrides.differences(game.components, one.game.components)) for one in variations
    ]
    own = list(overrides.differences(standard_components(game.title), game.components))
    every_key = own + [key for keys in changed for key in keys]
    study = _Study(
        list(players), games, checked_seed(seed), jobs, folder, cluster, on_progress, every_key
    )

    played: dict[Game, _Played] = {}
    for key, value, its_game in [Variation("", None, game), *variations]:
        if its_game not in played:
            label = f"{key}={value}" if key else "the baseline"
            network = study.adapted(its_game, label, training) if adapts else None
            played[its_game] = study.play(its_game, label, network)
    results = [
        study.arm(one.key, one.value, played[one.game], played[game], keys)
        for one, keys in zip(variations, changed, strict=True)
    ]
    baseline = study.arm(None, None, played[game], None, every_key)
    warnings = list(dict.fromkeys(warning for one in played.values() for warning in one.warnings))
    return SweepResult(
        game.id, str(seed), list(players), game.title.opening, baseline, results, warnings
    )


def _variations(
    game: Game, vary: Mapping[str, Sequence[Any]] | Sequence[Variation]
) -> Sequence[Variation]:
    if isinstance(vary, Mapping):
        for key, values in vary.items():
            if (
                isinstance(values, str)
                or not isinstance(key, str)
                or not hasattr(values, "__len__")
            ):
                raise UsageError(
                    f"a key is varied over a list, not {shown(key)} over {shown(values)}"
                )
        count = sum(map(len, vary.values()))
    elif isinstance(vary, Sequence) and all(isinstance(one, Variation) for one in vary):
        count = len(vary)
    else:
        raise UsageError(f"what to vary is a mapping from keys to lists, not {shown(vary)}")
    if count > MOST_ARMS:
        raise UsageError(f"a sweep has at most {MOST_ARMS} values, not {count:,}")
    if not isinstance(vary, Mapping):
        return vary
    return [Variation(key, one, varied(game, key, one)) for key in vary for one in vary[key]]


class _Played(NamedTuple):
    game: Game
    network: Adapted | None
    outcomes: list[list[Outcome]]
    """For each player."""
    warnings: list[str]

    def deals(self, changed: list[str]) -> list[list[Deal]]:
        schedule = Schedule(self.game, [""], teams=True)
        return [
            measuring.deals_of(self.game, schedule, [""], one, changed) for one in self.outcomes
        ]


class _Study(NamedTuple):
    players: list[str]
    games: int
    seed: int
    jobs: int
    folder: Path | None
    cluster: str | None
    on_progress: Progress
    changed: list[str]
    """The keys of all components that are not standard in some arm."""

    def adapted(self, game: Game, label: str, training: int | None) -> Adapted:
        def tell(share: float) -> None:
            self.on_progress(f"Adapting the network to {label}", share)

        return adapt(game, training, cluster=self.cluster, on_progress=tell)

    def play(self, game: Game, label: str, network: Adapted | None) -> _Played:
        played = _Played(game, network, [], [])

        def count(outcome: Outcome) -> None:
            played.outcomes[-1].append(measuring.trimmed(game, outcome, self.changed))
            self.on_progress(f"Playing {label}", sum(map(len, played.outcomes)) / self.games)

        for number, name in enumerate(self.players):
            spec, seed = (
                network.seated(name) if network else name,
                derive(self.seed, "study", number),
            )
            played.outcomes.append([])
            result = run_arena(
                game,
                [spec],
                len(range(number, self.games, len(self.players))),
                seed,
                self.jobs,
                archive=self._archive(game, spec, seed),
                cluster=self.cluster,
                on_outcome=count,
            )
            played.warnings.extend(f"{name} in {label}: {warning}" for warning in result.warnings)
        return played

    def _archive(self, game: Game, spec: str, seed: int) -> Path | None:
        if self.folder is None:
            return None
        with reporting(self.folder, "write"):
            self.folder.mkdir(parents=True, exist_ok=True)
        about = msgspec.json.encode((game.options, game.components, spec, str(seed)))
        return self.folder / f"{game.id}-{sha256(about).hexdigest()[:12]}.sta"

    def arm(
        self,
        key: str | None,
        value: Any,
        own: _Played,
        baseline: _Played | None,
        changed: list[str],
    ) -> Arm:
        game, deals = own.game, own.deals(changed)
        every = [deal for some in deals for deal in some]
        found: list[Difference] = []
        disagreements: list[str] = []
        if game.sides > 1:  # a stronger team simply wins more
            seats = [_seat_rates(measuring.figures(some)) for some in deals]
            disagreements += self._disagreements(seats, ".0%")
        if baseline is not None:
            before = baseline.deals(changed)
            found = measuring.differences([deal for some in before for deal in some], every)
            gaps = [
                _win_gaps(measuring.differences(*two)) for two in zip(before, deals, strict=True)
            ]
            disagreements += self._disagreements(gaps, "+.0%")
        return Arm(
            key=key,
            value=value,
            options=overrides.as_data(game.options),
            changes=overrides.differences(standard_components(game.title), game.components),
            games=len(every),
            distinct_games=len({deal.key for deal in every}),
            network=own.network,
            figures=measuring.figures(every),
            differences=found,
            is_flagged=any(one.is_flagged for one in found),
            disagreements=disagreements,
        )

    def _disagreements(self, by_player: list["_Findings"], style: str) -> Iterator[str]:
        for measure in by_player[0]:
            each = {
                name: found[measure]
                for name, found in zip(self.players, by_player, strict=True)
                if measure in found
            }
            intervals = [interval for _, interval in each.values()]
            if max(low for low, _ in intervals) > min(high for _, high in intervals):
                told = (
                    f"{value:{style}} ({low:{style}} to {high:{style}}) with {name}"
                    for name, (value, (low, high)) in each.items()
                )
                yield f"{measure}: {'; '.join(told)}."


_Findings = dict[str, tuple[float, Interval]]


def _seat_rates(figures: list[Figure]) -> _Findings:
    seats = (one for one in figures if one.measure.startswith("Seat "))
    return {one.measure: (one.value, one.interval or (0, 1)) for one in seats}


def _win_gaps(found: list[Difference]) -> _Findings:
    wins = (one for one in found if one.measure.startswith(("Seat ", "The team")))
    return {
        f"The change in how often {one.measure.lower()}": (one.difference, one.interval)
        for one in wins
    }
