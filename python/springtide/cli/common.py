"""Arguments and output that several commands share."""

import json
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import msgspec
import typer
from rich import box
from rich.console import Console
from rich.markup import escape
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Table
from rich.text import Text

from springtide._util.arguments import printable
from springtide.ai.levels import LEVELS
from springtide.ai.specs import key_values
from springtide.engine.game import Game
from springtide.errors import SpringtideError, UsageError
from springtide.games.registry import configure
from springtide.log import Log
from springtide.reports.tables import Table as TextTable
from springtide.terminal.output import console as console
from springtide.terminal.output import print_lines as print_lines

GameArgument = Annotated[str, typer.Argument(metavar="GAME", help="See `springtide games`.")]
BOTS_HELP = (
    f"expert, {', '.join(reversed(LEVELS))}, mcts, random or module:Class, with any settings as in"
    " mcts:sims=2000; or engine:COMMAND."
)
PLAYERS_HELP = f"One for each seat: human, {BOTS_HELP}"
PlayersArgument = Annotated[list[str], typer.Argument(metavar="PLAYER...", help=PLAYERS_HELP)]
GameOptions = Annotated[
    list[str] | None,
    typer.Option(
        "--option",
        "-o",
        metavar="KEY=VALUE",
        help="An option, a component by its dotted key, or components=FILE.",
    ),
]
SeedOption = Annotated[int | None, typer.Option(metavar="N", help="Random unless given.")]
ClusterOption = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Play on the workers of this Dask scheduler.")
]
JsonFlag = Annotated[bool, typer.Option("--json", help="Report as JSON.")]
JobsOption = Annotated[int, typer.Option(min=1, max=256, metavar="N", help="Processes.")]
SimsOption = Annotated[
    list[int] | None,
    typer.Option(min=1, max=10**9, metavar="N", help="A budget to try; repeat it for several."),
]

_LEAST_NAME_WIDTH, _COLUMN_GAP = 12, 3


def progress_bar() -> Progress:
    """On standard error, and only if that is a terminal."""
    errors = console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    return Progress(*columns, console=errors, transient=True, disable=not errors.is_terminal)


@contextmanager
def stages() -> Iterator[Callable[[str, float], None]]:
    """Progress through one stage after another. Without a terminal, each is named as it begins."""
    with progress_bar() as bar:
        task, begun = bar.add_task("", total=100), set[str]()

        def tell(stage: str, share: float) -> None:
            if stage not in begun and bar.disable:
                print_lines(bar.console, [f"{stage}."])
            begun.add(stage)
            bar.update(task, description=escape(printable(stage)), completed=100 * share)

        yield tell


@contextmanager
def telling_how_to_resume(archive: Path | None, kind: str) -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        advice = (
            f"With --archive {kind}, a run keeps its games and can be resumed."
            if archive is None
            else f"The finished games are in {archive}; give the same command again to go on."
        )
        print_lines(console(stderr=True), [f"Interrupted. {advice}"])
        raise


def load_game(game: str, options: list[str] | None, seats: int | None) -> Game:
    chosen = key_values(options or [], "an option")
    components = chosen.pop("components", None)
    if seats is not None and chosen.setdefault("players", str(seats)) != str(seats):
        raise UsageError(f"players={chosen['players']} needs that many PLAYERs, not {seats}")
    return configure(game, chosen, components, typed=True)


def print_json(report: object) -> None:
    """All but ASCII is escaped, so it is UTF-8 in any locale and cannot drive a terminal."""
    text = json.dumps(json.loads(msgspec.json.encode(report)), indent=2)
    sys.stdout.flush()
    sys.stdout.buffer.write(f"{text}\n".encode())
    sys.stdout.buffer.flush()


def plain_table(*headings: str, numeric_from: int = 1) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for position, heading in enumerate(headings):
        is_numeric = position >= numeric_from
        table.add_column(Text(heading), justify="right" if is_numeric else "left", overflow="fold")
    return table


def print_table(out: Console, table: TextTable) -> None:
    """A name may be folded, but a number is never cut: without room, each gets a line."""
    _, *figures = zip(table.headings, *table.rows, strict=True)
    needed = _LEAST_NAME_WIDTH + sum(_COLUMN_GAP + max(map(len, column)) for column in figures)
    if needed > out.width:
        title, *headings = table.headings
        print_lines(out, ["", title])
        for name, *cells in table.rows:
            pairs = zip(headings, cells, strict=True)
            lines = (f"    {heading}: {cell}" for heading, cell in pairs if cell)
            print_lines(out, [f"  {name}", *lines])
        return
    drawn = plain_table(*map(printable, table.headings))
    for column in drawn.columns[1:]:
        column.no_wrap = True
    for row in table.rows:
        drawn.add_row(*(Text(printable(cell)) for cell in row))
    out.print("", drawn)


def require_free(*paths: Path | None) -> None:
    """This is better known before a long run than after it."""
    given = [path for path in paths if path is not None]
    for path in given:
        if os.path.lexists(path):
            raise SpringtideError(
                f"{path} already exists, and is never overwritten; choose another name"
            )
        if not os.path.isdir(path.parent) or not os.access(path.parent, os.W_OK):
            raise SpringtideError(f"{path}: cannot write it: its folder is missing or read-only")
    if len(set(map(os.path.realpath, given))) < len(given):
        raise UsageError("each output needs a file of its own")


def checked_time(flag: str, seconds: float) -> float:
    if not 0.0001 <= seconds <= 60:
        raise UsageError(f"{flag} must be from 0.0001 to 60 seconds, not {seconds:g}")
    return seconds


def print_seating(out: Console, log: Log) -> None:
    out.print(log.game.title.name, style="bold")
    for seat, name in enumerate(log.game.seat_names):
        player = " ".join(log.header.players[seat].split())
        print_lines(out, [f"  seat {seat}, {name}: {player}"])
    for first, last, players in log.header.earlier_spans():
        names = "; ".join(" ".join(player.split()) for player in players)
        print_lines(out, [f"  moves {first} to {last} were played by {names}"])


def score_line(names: Sequence[str], scores: Sequence[int]) -> str:
    return ", ".join(f"{name} {score}" for name, score in zip(names, scores, strict=True))


def print_result(out: Console, log: Log, *, with_table: bool) -> None:
    """The scores, and how the game ended if it has."""
    game, state = log.game, log.state
    rows = log.score_table()
    if with_table and any(any(scores) for _, scores in rows):
        table = plain_table("", *game.seat_names)
        for label, scores in rows:
            table.add_row(label, *map(str, scores))
        out.print("", table, "")
    scores_text = score_line(game.seat_names, state.scores())
    if state.is_over:
        print_lines(out, [f"Final score: {scores_text}.", game.title.narrator.outcome(state)])
    else:
        print_lines(out, [f"Unfinished after {len(log)} moves. Score so far: {scores_text}."])
        if log.header.arena is not None and (forfeit := log.header.arena.forfeit) is not None:
            print_lines(out, [f"Seat {forfeit.seat} forfeited: {forfeit.cause}"])
