"""Reading a transcript as a person typed it, by playing its moves."""

import difflib
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from springtide._util.arguments import shown
from springtide._util.files import FilePath, as_path
from springtide._util.schema import suggestion
from springtide.engine.game import Game
from springtide.engine.state import CHANCE
from springtide.errors import IllegalMoveError, LogError
from springtide.log.knowledge import is_unseen, secrets_shown
from springtide.log.log import Log
from springtide.log.records import HIDDEN
from springtide.log.transcript_header import REMARKS, HeaderLines, find_game, name_and_value
from springtide.log.transcript_lines import Line, key_of, read_lines
from springtide.log.transcript_writing import actor_name

_LONGEST_MOVE = 500
_NEAREST = 6

_NUMBERED = (
    r"(?i)(?:move\s*(?=\d+\s*[.:)])|no\.\s*|[(\[])?(\d{1,9})"
    r"(?:\s*[.:)\]\uff0e]+|\s*[-\u2013\u2014]\s|\s)\s*(.*)"
)
_LABELLED = r"([^:\uff1a]{1,100})[:\uff1a]\s*(.*)"
_ANNOTATIONS = r"(?:[\s?!.,;\u203c\u2047-\u2049]|\([^()]*\)|\{[^{}]*\}|//.*)++$"


class _TypedMove(NamedTuple):
    number: int | None
    label: str
    """The key of who is said to act; empty if nobody is."""
    notation: str


def read_transcript(path: FilePath) -> Log:
    """The log of the game that a transcript tells, played by today's rules."""
    file = as_path(path, LogError)
    lines = read_lines(file)
    game_line, title = find_game(file, lines)
    start, given = lines.index(game_line), HeaderLines(game_line, title)
    above = [line for line in lines[:start] if name_and_value(line)[0] != "game"]
    titles = [line for line in above if not given.take(line)]
    below: list[Line] = []
    has_begun = False
    for line in lines[start + 1 :]:
        if has_begun or not given.take(line):
            below.append(line)
            has_begun |= bool(line.text) and name_and_value(line)[0] not in REMARKS
    header, game = given.header()
    for line in titles:
        if _is_move(game, _typed_move(game, line.text or line.after_hash or "").notation):
            raise line.refusal("this move comes before the header; put the 'Game' line first")
        given.require_title(line)
    log = Log(header, game, [])
    for line in _move_lines(game, below):
        line.require_text()
        with line.blamed():
            move = _typed_move(game, line.text)
            if HIDDEN in line.text.lower() and not _is_move(game, move.notation):
                if header.seat is None:
                    raise LogError(
                        "this move was left out, to keep the secrets of a game in progress; export"
                        " the game again when it is over, or with its secrets"
                    )
                move = _typed_move(game, line.text.lower().replace(HIDDEN, "hidden"))
                move = move._replace(notation=HIDDEN)
            _play(log, move, given)
    return log


def _move_lines(game: Game, lines: Sequence[Line]) -> Iterator[Line]:
    """The lines that are neither remarks nor comments.

    `#1 drop d` is a move, and after it every `#2` is one. But `# 1. drop d` is a move that was
    commented out, and so is `#1. drop d` among moves that are numbered without `#`. Where no
    other line could be the move that is due, `#1 dorp d` is that move, mistyped.
    """
    lines = list(_without_remarks(game, lines))
    has_plain_moves = any(line.text for line in lines)
    has_plain_numbers = any(line.text[:1].isdecimal() for line in lines)
    hash_numbers = Counter(map(_hash_number, lines))
    hash_moves = 0
    for line in lines:
        if (text := line.after_hash) is None:
            yield line
            continue
        is_spaced, has_dot = text.startswith(" "), re.match(r" ?\d+\.", text) is not None
        if has_dot and (is_spaced or has_plain_numbers):
            continue
        is_move = _is_move(game, _typed_move(game, text.strip()).notation)
        due = hash_moves + 1
        is_due = not has_plain_moves and _hash_number(line) == due and hash_numbers[due] == 1
        if is_move or is_due or (hash_moves and not is_spaced):
            hash_moves += 1
            yield line._replace(text=text.strip())


def _hash_number(line: Line) -> int | None:
    digits = re.match(r" ?(\d{1,9})", line.after_hash or "")
    return int(digits[1]) if digits else None


def _without_remarks(game: Game, lines: Sequence[Line]) -> Iterator[Line]:
    """A move by a player called Winner is no remark, and among the moves nor is `Place: farm`."""
    has_begun = False
    for line in lines:
        key, text = name_and_value(line)
        if key in REMARKS:
            readings = (text, key + text) if has_begun else (text,)
            is_remark = not any(_is_move(game, _typed_move(game, one).notation) for one in readings)
        else:
            is_remark = key_of(line.text[:_LONGEST_MOVE]) in ("moves", "moves:")
        if not is_remark:
            has_begun = has_begun or bool(line.text or line.after_hash)
            yield line


def _is_move(game: Game, text: str) -> bool:
    with suppress(IllegalMoveError):
        game.move(text)
        return True
    return False


def _typed_move(game: Game, text: str) -> _TypedMove:
    """`12. Red: drop d?!` in its parts. Each is taken off only if the rest is not yet a move."""
    number, label, text = None, "", text[:_LONGEST_MOVE]
    if not _is_move(game, text):
        text = re.sub(_ANNOTATIONS, "", text)
    if not _is_move(game, text) and (parts := re.fullmatch(_NUMBERED, text)):
        number, text = int(parts[1]), parts[2]
    if not _is_move(game, text) and (parts := re.fullmatch(_LABELLED, text)):
        label, text = key_of(parts[1]), parts[2]
    return _TypedMove(number, label, text)


def _play(log: Log, move: _TypedMove, given: HeaderLines) -> None:
    state, n = log.state, len(log) + 1
    game, actor = log.game, state.actor
    if (key := move.label or key_of(move.notation.partition("=")[0])) in given.keys and (
        key not in map(key_of, log.header.players) and not _is_move(game, move.notation)
    ):
        raise LogError(f"{key!r} is a header line, which must come before the moves")
    if actor is None:
        raise LogError(f"the game is over after move {n - 1}; start a comment with #")
    if move.number not in (None, n):
        raise LogError(
            f"it is numbered {move.number}, but it is move {n}: a line is missing, repeated or out"
            f" of order. {_nearest(log, move)}"
        )
    due = actor_name(game, actor)
    names = [due] if actor == CHANCE else [due, log.header.players_at(n)[actor]]
    if move.label and move.label not in map(key_of, names):
        raise LogError(_wrong_label(log, move, due, given.keys))
    try:
        is_last = secrets_shown(state, log.header.seat, move.notation)
        log.play(move.notation, given.shown if is_last else ())
    except IllegalMoveError as refusal:
        # A transcript holds every secret, so it can be told what a deal might have been.
        more = f" {_nearest(log, move)}" if actor == CHANCE and game.has_secrets else ""
        raise LogError(f"{refusal}{more}{given.revision_note(game)}") from None


def _wrong_label(log: Log, move: _TypedMove, due: str, headers: Sequence[str]) -> str:
    label, nearest = move.label, _nearest(log, move)
    if label in map(key_of, ("chance", *log.game.seat_names, *log.header.players_at(len(log) + 1))):
        return f"it is {due} who acts here, not {shown(label)}. {nearest}"
    others = [key for key in (key_of(due), *headers, *REMARKS) if key != label]
    hint = suggestion(label, others) or f" {nearest}"
    return f"{shown(label)} is neither a header nor {due}, who acts here.{hint}"


def _nearest(log: Log, move: _TypedMove) -> str:
    if is_unseen(log.state, log.header.seat):
        return f"This move is written {HIDDEN}."
    legal = [str(one) for one in log.state.possible_moves(log.header.seat)]
    nearest = difflib.get_close_matches(move.notation[:80].lower(), legal, _NEAREST, cutoff=0)
    return f"Nearest legal moves: {', '.join(nearest)}."
