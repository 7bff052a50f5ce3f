"""The lines of a transcript, without the comments and the markup that people put round them."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from springtide._util.files import read_text, refuse_stray_bytes
from springtide.engine.move import plain_words
from springtide.errors import LogError, SpringtideError
from springtide.log.limits import MAX_LINE_BYTES, MAX_LINES, MAX_MOVES, MAX_TRANSCRIPT_BYTES

STRING = r'"(?:[^"\\]|\\.)*+"?'

_CURLY = "\u201c\u201d\u201e\u00ab\u00bb"
_INLINE = re.compile(
    rf'(?P<string>{STRING})|[{_CURLY}](?P<curly>[^{_CURLY}"]*+)[{_CURLY}"]'
    r"|(?P<space>[^\S\t ])|#.*|[*`\u200b\ufeff]++"
)
_BULLETS = re.compile(
    r"(?:[\s>*+`\-\u00b7\u200b\u2013\u2014\u2022\u2023\u2043\u25a0-\u25ff\ufeff]|\[[ xX]\])*+"
)
_CODE_FENCE = re.compile(r"\s*+(?:`{3,}+|~{3,}+)[\w ]*+")
_RULE = re.compile(r"[\s\-=_~.\x1a\u2026\u2500-\u257f]*+")
_HASH_NUMBER = re.compile(r"(?i)(?:move\s*)?#(?=\s?\d)")


class Line(NamedTuple):
    path: Path
    number: int
    text: str
    after_hash: str | None = None
    """Set if the line starts with `#` and a number: that is a comment, or else a move's number."""

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Names this line in a refusal, unless that names a line already."""
        try:
            yield
        except _PlacedError:
            raise
        except SpringtideError as problem:
            raise self.refusal(str(problem)) from None

    def refusal(self, cause: str) -> LogError:
        return _PlacedError(f"{self.path}, line {self.number}: {cause}")

    def require_text(self) -> None:
        refuse_stray_bytes(self.path, self.text, _PlacedError, self.number)


class _PlacedError(LogError):
    """A refusal that already names its line."""


def key_of(text: str) -> str:
    """What is left of text when case, accents and spacing do not matter."""
    return "".join(plain_words(text))


def read_lines(path: Path) -> list[Line]:
    """The lines that may hold more than a comment."""
    text = read_text(path, MAX_TRANSCRIPT_BYTES, LogError, keep_stray_bytes=True)
    if text.count("\n") > MAX_LINES:
        raise LogError(f"{path}: it has more than the limit of {MAX_LINES:,} lines")
    lines: list[Line] = []
    for number, typed in enumerate(text.split("\n"), 1):
        if len(typed) > MAX_LINE_BYTES or len(lines) > MAX_MOVES:
            raise LogError(
                f"{path}, line {number}: it passes the limits of {MAX_LINE_BYTES:,}"
                f" characters a line and {MAX_MOVES:,} moves"
            )
        if not typed or _CODE_FENCE.fullmatch(typed):
            continue
        typed = _BULLETS.sub("", typed, count=1)
        if mark := _HASH_NUMBER.match(typed):
            lines.append(Line(path, number, "", _plain(typed[mark.end() :]).rstrip()))
        elif not _RULE.fullmatch(plain := _plain(typed).strip()):
            lines.append(Line(path, number, plain))
    return lines


def _plain(text: str) -> str:
    """Without its comment and Markdown's emphasis, and with plain quotes and spaces."""

    def replace(piece: re.Match[str]) -> str:
        if piece["curly"] is not None:
            return json.dumps(piece["curly"].strip(), ensure_ascii=False)
        return piece["string"] or (" " if piece["space"] else "")

    return _INLINE.sub(replace, text)
