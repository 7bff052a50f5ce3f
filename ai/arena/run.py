"""A run of the arena, from its arguments to its result."""

import warnings
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import ExitStack, closing
from itertools import islice

from springtide._util.arguments import printable, shown, whole_number
from springtide._util.files import FilePath, as_path
from springtide._util.seeds import seed_or_random
from springtide.ai.arena import archives, pools
from springtide.ai.arena.outcomes import Outcome
from springtide.ai.arena.referee import Plan, Played
from springtide.ai.arena.results import ArenaResult
from springtide.ai.arena.schedule import Schedule
from springtide.ai.arena.tally import Tally
from springtide.ai.match import _recorded_name
from springtide.ai.networks import NetworkWarning
from springtide.ai.players import Player, name_of
from springtide.ai.specs import is_built_in, player
from springtide.engine.game import Game
from springtide.errors import LogError, UsageError
from springtide.log.archive import ArchiveWriter
from springtide.log.arena_records import ArenaRun

MOST_GAMES, MOST_JOBS = 10**7, 256


def run_arena(
    game: Game,
    specs: Sequence[str | Player],
    games: int,
    seed: int | None = None,
    jobs: int = 1,
    on_game: Callable[[], None] = lambda: None,
    *,
    teams: bool = False,
    time_limit: float | None = None,
    sprt: float | None = None,
    archive: FilePath | None = None,
    cluster: str | None = None,
) -> ArenaResult:
    """Play `games` games, each deal once from each rotation of the seats.

    With `teams`, each player has all the seats of a side. `time_limit` is in seconds for each
    decision. `sprt` is the least lead in win rate that matters, such as 0.1: the run then stops
    once it is clear how the first player compares. Games that `archive` holds are not played again.
    """
    if not isinstance(game, Game):
        raise UsageError(f"{shown(game)} is not a Game: make one with springtide.load")
    if isinstance(specs, str) or not isinstance(specs, Sequence):
        raise UsageError(f"the players are a list, not {shown(specs)}")
    games = whole_number("the number of games", games, 1, MOST_GAMES)
    if whole_number("the number of jobs", jobs, 1, MOST_JOBS) > 1 and cluster is not None:
        raise UsageError("a cluster plays on all of its workers' threads; leave out --jobs")
    recipes = tuple(map(_recipe, specs))
    names = tuple(printable(one if isinstance(one, str) else _recorded_name(one)) for one in specs)
    schedule = Schedule(game, names, teams)
    if sprt is not None:
        _require_between("the lead that matters", sprt, 0.001, 0.5)
        if not any(schedule.are_rivals(0, other) for other in range(len(names))):
            raise UsageError(
                "--sprt compares the first player with its rivals, and it has none: add a player,"
                " or in a co-operative game, --teams"
            )
    if time_limit is not None:
        _require_between("the time limit, in seconds,", time_limit, 0.001, 86_400)
    limit_ms = None if time_limit is None else round(time_limit * 1000)
    run_seed, is_whole_sides = str(seed_or_random(seed)), not schedule.has_partners

    with ExitStack() as stack:
        path = None if archive is None else as_path(archive, LogError)
        writer = None if path is None else stack.enter_context(ArchiveWriter(path))
        stored = 0 if writer is None else len(writer)
        if path is not None and stored and seed is None:
            run_seed = archives.stored_run(path)[1].seed
        run = ArenaRun(run_seed, names, is_whole_sides, limit_ms)
        tally = Tally(game, run, sprt)

        def count(outcomes: Generator[Outcome]) -> None:
            for outcome in islice(stack.enter_context(closing(outcomes)), games):
                tally.add(outcome)
                on_game()
                if tally.is_decided:
                    break

        if path is not None and stored:
            archives.require_todays_rules(path)
            count(archives.stored_outcomes(path, game, run))
        if (numbers := range(stored, games)) and not tally.is_decided:
            plan = Plan(game, run, schedule, recipes, keeps_logs=writer is not None)
            if cluster is None:
                played = pools.play_locally(plan, numbers, jobs)
            else:
                played = pools.play_on_cluster(plan, numbers, cluster)
            count(_kept(stack.enter_context(closing(played)), writer))
    return tally.result()


def _kept(games: Iterable[Played], writer: ArchiveWriter | None) -> Generator[Outcome]:
    """A game counts only once it is in the archive."""
    warned: set[str] = set()
    for outcome, log, messages in games:
        for message in set(messages) - warned:
            warnings.warn(message, NetworkWarning, stacklevel=1)
            warned.add(message)
        if writer is not None and log is not None:
            writer.append(log)
        yield outcome


def _recipe(spec: str | Player) -> str | bytes:
    """How another process can make the player. Someone's own module is imported only there."""
    if isinstance(spec, str) and not is_built_in(spec) and not spec.startswith("__main__:"):
        return spec
    made = player(spec) if isinstance(spec, str) else spec
    if isinstance(made, type) or not callable(getattr(made, "choose", None)):
        raise UsageError(f"{shown(made)} is not a player: an object with choose(state, seed)")
    if name_of(made) == "human":
        raise UsageError("the arena is for bots; a person plays with `springtide play`")
    if isinstance(spec, str) and is_built_in(spec):
        return spec
    import cloudpickle  # unlike pickle, it carries the classes of a script or a notebook

    try:
        pickled: bytes = cloudpickle.dumps(made)
    except Exception as failure:
        raise UsageError(
            f"{name_of(made)} cannot be copied to another process ({failure}); put it in a module,"
            " and name it as module:Class"
        ) from None
    return pickled


def _require_between(what: str, value: object, least: float, most: float) -> None:
    if isinstance(value, bool) or not isinstance(value, int | float) or not least <= value <= most:
        raise UsageError(f"{what} must be from {least:g} to {most:,g}, not {shown(value)}")
