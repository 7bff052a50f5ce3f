"""Saying what is wrong with a log, and how to save the rest of it."""

import re
import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from springtide._util.arguments import shown
from springtide.log.files import unused_path
from springtide.log.lines import Line
from springtide.log.records import check_of

CHANGED = "it was changed after it was written, as its check does not match"


class LogWarning(UserWarning):
    """A file ends in the middle of a write. All before that is sound."""


def command(*words: str | int | Path) -> str:
    """A `springtide` command as it can be pasted into a shell."""
    texts = [f"./{w}" if isinstance(w, Path) and str(w)[0] == "-" else str(w) for w in words]
    return shlex.join(["springtide", *texts])


def fork_advice(path: Path, moves: int, game: int | None = None) -> str:
    fork = unused_path(path.with_suffix(".jsonl"), "fork")
    chosen = () if game is None else ("--game", game)
    sound = f"The log is sound up to move {moves}" if moves else "Only the header is sound"
    how = command("fork", path, fork, *chosen, "--at", moves)
    return f"{sound}. To copy that part to a new log: {how}"


def broken_chain(
    fields: dict[str, Any], check: object, due: int, checks: Sequence[str], later: Sequence[Line]
) -> str:
    """Why a line that should be move `due` does not follow the lines with these checks."""
    n = fields.get("n")
    if "format" in fields:
        return "the header is repeated here, or a second log begins"
    if type(n) is not int or n < 1 or n == due:
        return f"move {due} is damaged: {CHANGED}"
    if check_of({**fields, "n": due}, checks[-1]) == check:
        return f"the number of move {due} was changed to {shown(n)}"
    if n < due:
        copy = "" if check_of(fields, checks[n - 1]) == check else " in another form"
        return f"move {n} is repeated{copy}, where move {due} should be"
    if (line := line_with(later, rb'"n"\s*:\s*%d\s*[,}]' % due)) is not None:
        return f"the moves are reordered: move {shown(n)} is here, and move {due} on line {line}"
    gone = f"move {due} is" if n == due + 1 else f"moves {due} to {shown(n - 1)} are"
    return f"{gone} missing: dropped before this line, which has move {shown(n)}"


def unreadable_header(problem: Exception, lines: Sequence[Line]) -> str:
    if lines[0][1].lstrip().startswith(b"["):
        return "it starts a JSON array, but a log is JSON Lines: one object on each line"
    if (line := line_with(lines[1:], rb'\A\s*\{.*"format"\s*:')) is not None:
        return f"a log has nothing but JSON; remove what comes before its header on line {line}"
    return (
        f"{problem}, so this is not a log, or its header is damaged."
        " A transcript is read with `springtide import`"
    )


def missing_header(fields: dict[str, Any], later: Sequence[Line]) -> str:
    if "events" not in fields:
        return "it is not a Springtide log, which starts with a header that has a `format`"
    if (line := line_with(later, rb'"format"\s*:')) is not None:
        return f"the lines are reordered: a move is here, and the header on line {line}"
    return "the header is missing: it was dropped, and the moves cannot be read without it"


def line_with(lines: Sequence[Line], pattern: bytes) -> int | None:
    search = re.compile(pattern).search
    return next((number for number, text in lines if search(text)), None)


def misshapen(problem: Exception) -> str:
    """A decoder's complaint about a move, with an unknown event named as such."""
    message = str(problem)
    unknown = re.fullmatch(r"Invalid value (.*) - at `\$[\w.\[\]]*\]\.type`", message, re.DOTALL)
    if unknown and re.search(r"`\$(\.events|\[\d+\]\[2\])\[\d+\]\.type`\Z", message):
        return f"it has an unknown event, {unknown[1][:60]}, perhaps from a newer release"
    return f"it does not have the form of a move: {message[:200]}"
