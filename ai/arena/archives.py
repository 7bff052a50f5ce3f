"""Reading a run back from its archive, in which each game's header says what run it is of."""

from collections.abc import Generator
from contextlib import closing
from pathlib import Path

from springtide._util.arguments import LARGEST_SEED, shown
from springtide._util.files import FilePath, as_path
from springtide.ai.arena.outcomes import Outcome, outcome_of
from springtide.ai.arena.results import ArenaResult
from springtide.ai.arena.tally import Tally
from springtide.engine.game import Game
from springtide.errors import LogError, UsageError
from springtide.log.archive import read_archive
from springtide.log.arena_records import ArenaGame, ArenaRun
from springtide.log.log import Log


def read_run(archive: FilePath) -> ArenaResult:
    """The result of the games in an arena's archive, with none played and no bot loaded."""
    path = as_path(archive, LogError)
    game, run = stored_run(path)
    try:
        tally = Tally(game, run)
    except UsageError as refusal:
        raise LogError(f"{path}: {refusal}") from None
    for outcome in stored_outcomes(path, game, run):
        tally.add(outcome)
    return tally.result()


def stored_run(path: Path) -> tuple[Game, ArenaRun]:
    with closing(read_archive(path)) as logs:
        for log in logs:
            return log.game, _entry(path, 1, log).run
    raise LogError(f"{path} holds no games")


def stored_outcomes(path: Path, game: Game, run: ArenaRun) -> Generator[Outcome]:
    with closing(read_archive(path)) as logs:
        for number, log in enumerate(logs, 1):
            if (difference := _difference(log, _entry(path, number, log), game, run)) is not None:
                raise LogError(
                    f"{path}, game {number}: it is of a run with {difference}."
                    " To resume that run, ask for the same; for a new run, choose another archive"
                )
            yield outcome_of(log)


def require_todays_rules(path: Path) -> None:
    with closing(read_archive(path)) as logs:
        log = next(logs)
    if log.header.revision != log.game.revision:
        raise LogError(
            f"{path} was played under revision {log.header.revision} of the rules, and this is"
            f" revision {log.game.revision}; choose another archive"
        )


def _entry(path: Path, number: int, log: Log) -> ArenaGame:
    entry = log.header.arena
    if entry is None:
        problem = "it was not played in the arena"
    elif entry.number != number:
        problem = f"it is game {entry.number} of its run, so games were added or taken out"
    elif int(entry.run.seed) > LARGEST_SEED:
        problem = "its run's seed is larger than 2**128 - 1"
    elif log.state_at(len(log)).actor != (None if entry.forfeit is None else entry.forfeit.seat):
        problem = "it is neither finished nor forfeited by the seat to act"
    else:
        return entry
    raise LogError(f"{path}, game {number}: {problem}; choose another archive")


def _difference(log: Log, entry: ArenaGame, game: Game, run: ArenaRun) -> str | None:
    found, limit = entry.run, entry.run.time_limit_ms
    if (log.game, found) == (game, run):
        return None
    differences = {
        f"the game {log.game.id}": log.game.id != game.id,
        f"the players {shown(list(found.players), 200)}": found.players != run.players,
        f"the options {shown(log.header.options, 200)}": log.game.options != game.options,
        "other components": log.game.components != game.components,
        f"the seed {found.seed}": found.seed != run.seed,
        "whole teams" if found.teams else "a player for each seat": found.teams != run.teams,
        "no time limit" if limit is None else f"a time limit of {limit / 1000:g} s": True,
    }
    return next(difference for difference, differs in differences.items() if differs)
