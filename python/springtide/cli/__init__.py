"""The `springtide` command."""

import os
import sys
import warnings

import typer

from springtide._util.arguments import printable
from springtide.cli import (
    archives,
    arena,
    bench,
    catalogue,
    convert,
    engine,
    play,
    rate,
    replay,
    review,
    self_play,
    serve,
    study,
    suite,
    table,
    train,
)
from springtide.errors import SpringtideError, UsageError
from springtide.log import LogWarning

app = typer.Typer(
    help="Play, replay and benchmark four sea-going tabletop games.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(play.play)
app.command()(play.resume)
app.command()(serve.serve)
app.command()(replay.replay)
app.command()(replay.verify)
app.command()(review.review)
app.command()(convert.fork)
app.command()(convert.export)
app.command("import")(convert.import_)
app.command()(archives.archive)
app.command()(table.table)
app.command()(arena.arena)
app.command()(study.sweep)
app.command()(study.what_if)
app.command()(train.train)
app.command()(self_play.self_play)
app.command()(suite.suite)
app.command()(suite.make_suite)
app.command()(rate.rate)
app.command()(bench.bench)
app.command()(engine.engine)
app.command()(catalogue.games)
app.command()(catalogue.components)


def main() -> None:
    """Exit status: 0 done, 1 a bad file or a failed check, 2 bad usage, 130 interrupted."""
    # As with `python -m`, a player's `module:Class` may lie in the working directory.
    sys.path.append("")
    warnings.showwarning = lambda message, *_, **__: _say(f"warning: {message}")
    warnings.simplefilter("default", LogWarning)
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace")
    try:
        app(prog_name="springtide")
    except SpringtideError as refusal:
        _say(f"error: {refusal}")
        sys.exit(2 if isinstance(refusal, UsageError) else 1)
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as failure:  # such as a full disk behind standard output
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        _say(f"error: {failure}")
        sys.exit(1)


def _say(message: str) -> None:
    print(printable(message), file=sys.stderr)
