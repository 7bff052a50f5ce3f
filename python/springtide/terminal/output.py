"""Printing at a terminal, where a file's text must only ever be text."""

import subprocess
from collections.abc import Iterable

from rich.console import Console

from springtide._util.arguments import printable
from springtide.engine.presentation import Heading

# Home, clear the screen, clear what has scrolled off it.
_WIPE = "\x1b[H\x1b[2J\x1b[3J"
_BLANK_LINES = 100


def console(*, stderr: bool = False) -> Console:
    return Console(markup=False, highlight=False, emoji=False, stderr=stderr)


def print_lines(out: Console, lines: Iterable[str]) -> None:
    for line in lines:
        if isinstance(line, Heading):
            out.print(f"\n== {printable(line)} ==", style="bold", soft_wrap=True)
        else:
            out.print(printable(line), soft_wrap=True)


def note(message: str) -> None:
    """A remark on standard error, apart from the game or the report."""
    print_lines(console(stderr=True), [message])


def wipe(out: Console) -> None:
    """Clear the screen and its scrollback or, where that cannot be done, scroll it out of sight."""
    if not out.is_terminal or out.is_dumb_terminal:
        out.file.write("\n" * _BLANK_LINES)
    elif out.legacy_windows:  # it knows no escape codes
        out.file.flush()
        subprocess.run("cls", shell=True, check=False)
    else:
        out.file.write(_WIPE)
