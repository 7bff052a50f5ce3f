"""Finding the lines of a log, however an editor saved it, and reading one as JSON."""

import codecs
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec

from springtide._util.files import NOT_UNICODE, encoding_of
from springtide.errors import LogError
from springtide.log.limits import MAX_DEPTH, MAX_LINE_BYTES, MAX_LINES

Line = tuple[int, bytes]
"""A line's number, from 1, and its text."""

_BRACES_AS_BRACKETS = bytes.maketrans(b"{}", b"[]")
_ALL_BUT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))


class NotJsonError(LogError):
    pass


class Layout(NamedTuple):
    """How a file is saved and how it ends: what it takes to append to it."""

    encoding: str = "utf-8"
    line_end: str = "\n"
    is_line_open: bool = False
    """Whether the last sound line lacks its line end."""
    torn_bytes: int = 0
    torn_line: int = 0


def split(data: bytes) -> tuple[list[Line], Layout]:
    """The lines that hold something, less a torn end."""
    text = data[len("".encode(encoding_of(data))) :]
    # Without the byte order mark, the encoding's name tells the order in which to append.
    encoding, torn_bytes, line_end = encoding_of(text), 0, "\n"
    if encoding != "utf-8":
        decoder = codecs.getincrementaldecoder(encoding)("replace")
        text = decoder.decode(text).encode()
        torn_bytes = len(decoder.getstate()[0])  # part of a character
    # A power cut can leave a file its new length, with zeros where the data never arrived.
    if (zeros := text.find(b"\0", len(text.rstrip(b"\0\r\n")))) >= 0:
        torn_bytes += _stored_size(text[zeros:], encoding)
        text = text[:zeros]
    if len(text) > MAX_LINES and max(text.count(b"\n"), text.count(b"\r")) > MAX_LINES:
        raise LogError(f"it has more than the limit of {MAX_LINES:,} lines")
    if b"\r" in text:
        line_end = "\r\n" if b"\r\n" in text else "\n" if b"\n" in text else "\r"
        text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    every_line = text.split(b"\n")
    lines = [(n, line) for n, line in enumerate(every_line, 1) if line and not line.isspace()]
    if lines and lines[0][1].strip() == b"{":
        lines = _rejoined(lines)
    is_open, last_line = bool(every_line[-1]), len(every_line)
    # The header is written whole, so it is never torn.
    if len(lines) > 1 and lines[-1][0] == last_line and _is_cut_short(last := lines[-1][1]):
        torn_bytes += _stored_size(last, encoding)
        is_open = False
        lines.pop()
    return lines, Layout(encoding, line_end, is_open, torn_bytes, last_line if torn_bytes else 0)


def fields_of(line: bytes) -> dict[str, Any]:
    """The JSON object on a line."""
    if len(line) > MAX_LINE_BYTES:
        raise LogError(f"it is longer than the limit of {MAX_LINE_BYTES:,} bytes")
    try:
        fields = msgspec.json.decode(text := line.decode(errors="replace"))
        is_too_deep = _is_too_deep(line)
    except msgspec.DecodeError as problem:
        raise NotJsonError(f"it is not valid JSON ({problem})") from None
    except RecursionError:
        is_too_deep = True
    if is_too_deep:
        raise LogError(f"it is nested deeper than the limit of {MAX_DEPTH} levels")
    if text.encode() != line:
        raise LogError(NOT_UNICODE)
    if not isinstance(fields, dict):
        raise LogError("it is not a JSON object")
    return fields


def _stored_size(text: bytes, encoding: str) -> int:
    return len(text if encoding == "utf-8" else text.decode().encode(encoding))


def _is_cut_short(line: bytes) -> bool:
    try:
        fields_of(line)
    except LogError as problem:
        return isinstance(problem, NotJsonError)
    return False


def _brackets(json: bytes) -> bytes:
    """The brackets and braces that lie outside strings, all as brackets."""
    outside = json.replace(b"\\\\", b"").replace(b'\\"', b"").split(b'"')[::2]
    return b"".join(outside).translate(_BRACES_AS_BRACKETS, _ALL_BUT_BRACKETS)


def _is_too_deep(json: bytes) -> bool:
    brackets = _brackets(json)
    for _ in range(MAX_DEPTH):
        brackets = brackets.replace(b"[]", b"")  # the innermost level
    return bool(brackets)


def _deepening(line: bytes) -> int:
    """The brackets that a line opens, less those that it closes."""
    brackets = _brackets(line)
    return 2 * brackets.count(b"[") - len(brackets)


def _rejoined(lines: list[Line]) -> list[Line]:
    """One line for each object of a log that was indented, as `jq .` does it."""
    objects: list[tuple[int, bytearray]] = []
    deepening = lru_cache(maxsize=10_000)(_deepening)  # most lines come again and again
    depth = 0
    for number, line in lines:
        if depth <= 0:
            depth, text = 0, bytearray()
            objects.append((number, text))
        text += line + b" "
        if len(text) > MAX_LINE_BYTES:
            break  # it is refused, so nothing after it is read
        depth += deepening(line)
    return [(number, bytes(text[:-1])) for number, text in objects]
