"""Reading a run back from its archive, in which each game's header says what run it is of."""

from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from springtide._util.arguments import LARGEST_SEED, shown
from springtide._util.files import FilePath, as_path
from springtide.ai.arena.entrants import Entrant
from springtide.ai.arena.inputs import digest_here
from springtide.ai.arena.outcomes import Outcome, outcome_of
from springtide.ai.arena.results import ArenaResult
from springtide.ai.arena.tally import Tally
from springtide.engine.game import Game
from springtide.errors import LogError, UsageError
from springtide.log.archive import read_archive
from springtide.log.arena_records import ArenaGame, ArenaRun
from springtide.log.log import Log

EARLIER_RELEASE = "An earlier release played these games, and its players may differ from today's."
_REMEDY = "To resume that run, ask for the same; for a new run, choose another archive"


class Archive(NamedTuple):
    """A run that has locked its archive reads it through that lock, as an SMB share demands."""

    path: Path
    logs: Callable[[], Generator[Log]]


def read_run(
    archive: FilePath, on_outcome: Callable[[Outcome], None] = lambda _: None
) -> ArenaResult:
    """The result of the games in an arena's archive, with none played and no bot loaded."""
    path = as_path(archive, LogError)
    stored = Archive(path, lambda: read_archive(path))
    game, run = stored_run(stored)
    try:
        tally = Tally(game, run)
    except UsageError as refusal:
        raise LogError(f"{path}: {refusal}") from None
    for log, _ in _stored_games(stored, game, run):
        tally.add(outcome := outcome_of(log))
        on_outcome(outcome)
    return tally.result()


def stored_run(archive: Archive) -> tuple[Game, ArenaRun]:
    with closing(archive.logs()) as logs:
        for log in logs:
            return log.game, _entry(archive.path, 1, log).run
    raise LogError(f"{archive.path} holds no games")


def reusable_outcomes(
    archive: Archive, game: Game, run: ArenaRun, recall: Callable[[ArenaGame], None]
) -> Generator[Outcome]:
    """Of the stored games, as long as today's players are the ones that played them."""
    with closing(_stored_games(archive, game, run)) as games:
        for log, entry in games:
            for name, digest in entry.files.items():
                if (today := digest_here(name)) != digest:
                    change = "is no longer there" if today is None else "has changed since"
                    raise LogError(
                        f"{archive.path}, game {entry.number}: a player used {shown(name, 200)},"
                        f" which {change}, so these are another player's games. {_REMEDY}"
                    )
            recall(entry)
            yield outcome_of(log)


def as_first_release_stored(
    archive: Archive, game: Game, run: ArenaRun, entrants: Sequence[Entrant]
) -> ArenaRun:
    """It stored only the players' names, which tell no more than a built-in player's settings."""
    run = replace(run, build=None, fingerprints=())
    with closing(_stored_games(archive, game, run)) as games:
        next(games)
    for entrant in entrants:
        if entrant.is_own or entrant.has_weights_file:
            raise earlier_release(archive.path, f"{entrant.name} is still the same player")
    return run


def earlier_release(path: Path, doubt: str) -> LogError:
    return LogError(
        f"{path} is from an earlier release, which did not record the players' code and weights,"
        f" so nothing shows that {doubt}. Choose another archive; `--compare` and `read_run` still"
        " show this one's result"
    )


def _stored_games(archive: Archive, game: Game, run: ArenaRun) -> Generator[tuple[Log, ArenaGame]]:
    with closing(archive.logs()) as logs:
        for number, log in enumerate(logs, 1):
            entry = _entry(archive.path, number, log)
            if (difference := _difference(log, entry, game, run)) is not None:
                raise LogError(
                    f"{archive.path}, game {number}: it is of a run with {difference}. {_REMEDY}"
                )
            yield log, entry


def require_todays_rules(archive: Archive) -> None:
    with closing(archive.logs()) as logs:
        log = next(logs)
    if log.header.revision != log.game.revision:
        raise LogError(
            f"{archive.path} was played under revision {log.header.revision} of the rules, and"
            f" this is revision {log.game.revision}; choose another archive"
        )


def _entry(path: Path, number: int, log: Log) -> ArenaGame:
    entry = log.header.arena
    if entry is None:
        problem = "it was not played in the arena"
    elif entry.number != number:
        problem = f"it is game {entry.number} of its run, so games were added or taken out"
    elif int(entry.run.seed) > LARGEST_SEED:
        problem = "its run's seed is larger than 2**128 - 1"
    elif not (log.is_finished if entry.forfeit is None else entry.forfeit.seat < log.game.players):
        problem = "it is neither finished nor forfeited by one of its seats"
    else:
        return entry
    raise LogError(f"{path}, game {number}: {problem}; choose another archive")


def _difference(log: Log, entry: ArenaGame, game: Game, run: ArenaRun) -> str | None:
    found, limit = entry.run, entry.run.time_limit_ms
    if (log.game, found) == (game, run):
        return None
    players = zip(found.players, found.fingerprints, run.fingerprints, strict=False)
    changed = [name for name, stored, today in players if stored != today]
    differences = {
        f"the game {log.game.id}": log.game.id != game.id,
        f"the players {shown(list(found.players), 200)}": found.players != run.players,
        f"the options {shown(log.header.options, 200)}": log.game.options != game.options,
        "other components": log.game.components != game.components,
        f"an opening of {found.opening} decisions": found.opening != run.opening,
        "another position to start from": found.start != run.start,
        f"the seed {found.seed}": found.seed != run.seed,
        "whole teams" if found.teams else "a player for each seat": found.teams != run.teams,
        "no time limit" if limit is None else f"a time limit of {limit / 1000:g} s": (
            limit != run.time_limit_ms
        ),
        f"other code or settings for the players {shown(changed, 200)}": bool(changed),
        "another build of Springtide, whose code or weights differ from this one's": True,
    }
    return next(difference for difference, differs in differences.items() if differs)
