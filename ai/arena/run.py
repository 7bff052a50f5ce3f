"""A run of the arena, from its arguments to its result."""

from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import ExitStack, closing
from itertools import islice
from numbers import Real

from msgspec.structs import replace

from springtide._util.arguments import shown, whole_number
from springtide._util.files import FilePath, as_path
from springtide._util.seeds import seed_or_random
from springtide.ai.arena import archives, pools
from springtide.ai.arena.entrants import enter
from springtide.ai.arena.ledger import Ledger
from springtide.ai.arena.openings import Start
from springtide.ai.arena.outcomes import Outcome
from springtide.ai.arena.referee import Plan, Played
from springtide.ai.arena.results import ArenaResult
from springtide.ai.arena.schedule import Schedule
from springtide.ai.arena.tally import Tally
from springtide.ai.installation import build_digest
from springtide.ai.match import starting_position
from springtide.ai.players import Player
from springtide.engine.game import Game
from springtide.engine.state import State
from springtide.errors import LogError, UsageError
from springtide.log.archive import ArchiveWriter
from springtide.log.arena_records import ArenaRun
from springtide.log.log import Log

MOST_GAMES, MOST_JOBS, MOST_OPENING = 10**7, 256, 1000


def run_arena(
    game: Game,
    specs: Sequence[str | Player],
    games: int,
    seed: int | None = None,
    jobs: int = 1,
    on_game: Callable[[], None] = lambda: None,
    *,
    teams: bool = False,
    start: State | Log | Start | None = None,
    opening: int | None = None,
    is_opening_random: bool = False,
    time_limit: float | None = None,
    sprt: float | None = None,
    archive: FilePath | None = None,
    cluster: str | None = None,
    on_reuse: Callable[[int], None] = lambda _: None,
    on_outcome: Callable[[Outcome], None] = lambda _: None,
) -> ArenaResult:
    """Play `games` games, each deal once from each rotation of the seats.

    With `teams`, each player has all the seats of a side. `time_limit` is in seconds for each
    decision. `sprt` is the least lead in win rate that matters, such as 0.1: the run then stops
    once it is clear how the first player compares. Games that `archive` holds are not played again,
    and `on_reuse` is told how many those were.

    Each game begins at `start`, which is a position or the end of a log. `opening` is how many
    decisions of each seat are made for the players, to vary the deals: by default some where the
    set-up has little luck, and none from a `start`.
    """
    if not isinstance(game, Game):
        raise UsageError(f"{shown(game)} is not a Game: make one with springtide.load")
    if isinstance(specs, str) or not isinstance(specs, Sequence):
        raise UsageError(f"the players are a list, not {shown(specs)}")
    games = whole_number("the number of games", games, 1, MOST_GAMES)
    if whole_number("the number of jobs", jobs, 1, MOST_JOBS) > 1 and cluster is not None:
        raise UsageError("a cluster plays on all of its workers' threads; leave out --jobs")
    if time_limit is not None:
        time_limit = _number_between("the time limit, in seconds,", time_limit, 0.001, 86_400)
    limit_ms = None if time_limit is None else round(time_limit * 1000)
    entrants = tuple(enter(spec, time_limit, is_archived=archive is not None) for spec in specs)
    names = tuple(entrant.name for entrant in entrants)
    schedule = Schedule(game, names, teams)
    if sprt is not None:
        sprt = _number_between("the lead that matters", sprt, 0.001, 0.5)
        if not any(schedule.are_rivals(0, other) for other in range(len(names))):
            raise UsageError(
                "--sprt compares the first player with its rivals, and it has none: add a player,"
                " or in a co-operative game, --teams"
            )
    if start is not None and not isinstance(start, Start):
        known_to = start.header.seat if isinstance(start, Log) else None
        start = Start(starting_position(game, start), known_to)
    is_opening_usual = opening is None
    if opening is None:
        opening = game.title.opening if start is None else 0
    run = ArenaRun(
        str(seed_or_random(seed)),
        names,
        not schedule.has_partners,
        limit_ms,
        opening=whole_number("the opening's decisions", opening, 0, MOST_OPENING),
        is_opening_random=is_opening_random,
        start=None if start is None else start.digest(),
    )
    ledger = Ledger(is_remote=cluster is not None)

    with ExitStack() as stack:
        path = None if archive is None else as_path(archive, LogError)
        writer = None if path is None else stack.enter_context(ArchiveWriter(path))
        stored = 0 if writer is None else len(writer)
        source = None
        if path is not None and writer is not None:
            source = archives.Archive(path, writer.logs)
            fingerprints = tuple(entrant.fingerprint for entrant in entrants)
            run = replace(run, build=build_digest(), fingerprints=fingerprints)
        is_of_first_release = False
        if source is not None and stored:
            archives.require_todays_rules(source)
            _, found = archives.stored_run(source)
            if seed is None:
                run = replace(run, seed=found.seed)
            if is_of_first_release := found.build is None:
                run = replace(run, opening=0) if is_opening_usual else run
                run = archives.as_first_release_stored(source, game, run, entrants)
        tally = Tally(game, run, sprt)

        def count(outcomes: Generator[Outcome]) -> None:
            for outcome in islice(stack.enter_context(closing(outcomes)), games):
                tally.add(outcome)
                on_outcome(outcome)
                on_game()
                if tally.can_stop:
                    break

        if source is not None and stored:
            count(archives.reusable_outcomes(source, game, run, ledger.recall))
            if is_of_first_release:
                if stored < games and not tally.can_stop:
                    doubt = "new games would be by the same players"
                    raise archives.earlier_release(source.path, doubt)
                tally.warnings.append(archives.EARLIER_RELEASE)
            on_reuse(tally.games)
        if (numbers := range(stored, games)) and not tally.can_stop:
            plan = Plan(game, run, schedule, entrants, writer is not None, start)
            if cluster is None:
                played = pools.play_locally(plan, numbers, jobs)
            else:
                played = pools.play_on_cluster(plan, numbers, cluster)
            count(_kept(map(ledger.enter, stack.enter_context(closing(played))), writer))
    return tally.result()


def _kept(games: Iterable[Played], writer: ArchiveWriter | None) -> Generator[Outcome]:
    """A game counts only once it is in the archive."""
    for played in games:
        if writer is not None and played.log is not None:
            writer.append(played.log)
        yield played.outcome


def _number_between(what: str, value: object, least: float, most: float) -> float:
    """The value as a float. NumPy's numbers count; bools do not."""
    if isinstance(value, bool) or not isinstance(value, Real) or value < least or not value <= most:
        raise UsageError(f"{what} must be from {least:g} to {most:,g}, not {shown(value)}")
    return float(value)
