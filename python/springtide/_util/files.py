"""Reading text files as people and their editors save them."""

import codecs
import os
import re
from pathlib import Path

from springtide._util.arguments import shown
from springtide.errors import SpringtideError

FilePath = str | os.PathLike[str]

# UTF-32's little-endian mark starts with UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)

_FENCE = r"(?m)^ {0,3}(?:```|~~~)[`~]*[\w ]*$"

# Components and transcripts both have dotted keys, and a TOML parser takes quadratic room for one.
_PARTS = 32
_DEEP_KEY = rf"""(?:\.[ \t]*(?:[\w-]+|"(?:[^"\\\n]|\\.)*"|'[^'\n]*')[ \t]*){{{_PARTS}}}"""


def as_path(path: FilePath, error: type[SpringtideError]) -> Path:
    try:
        if b"\0" not in os.fsencode(path):
            return Path(path)
    except (TypeError, UnicodeError):
        pass
    raise error(f"{shown(path)} is not the path of a file")


def read_bytes(path: Path, limit: int, error: type[SpringtideError]) -> bytes:
    try:
        with path.open("rb") as file:
            # Making room for the limit costs more than reading a usual file.
            expected = min(os.fstat(file.fileno()).st_size, limit)
            data = file.read(expected + 1)
            if len(data) > expected:  # a pipe, or a file that is growing
                data += file.read(limit + 1 - len(data))
    except OSError as failure:
        raise error(f"{path}: cannot read it: {failure.strerror}") from None
    if len(data) > limit:
        raise error(f"{path}: it is larger than the limit of {limit:,} bytes")
    return data


def encoding_of(data: bytes) -> tuple[str, int]:
    """The encoding of a file that starts with ASCII, and the length of its byte order mark."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding, len(mark)
    if data[:2].count(0) == 1:
        return ("utf-16-be" if data[0] == 0 else "utf-16-le"), 0
    return "utf-8", 0


def read_text(path: Path, limit: int, error: type[SpringtideError]) -> str:
    """The text of a file in UTF-8, UTF-16 or Windows-1252, with its line ends as `\\n`.

    What comes of pasting it from a web page is undone: no-break spaces and Markdown's code fences.
    """
    data = read_bytes(path, limit, error)
    encoding, mark = encoding_of(data)
    for attempt in (encoding, "cp1252") if encoding == "utf-8" else (encoding,):
        try:
            text = data[mark:].decode(attempt).replace("\r\n", "\n").replace("\r", "\n")
        except UnicodeDecodeError:
            continue
        text = re.sub(_FENCE, "", text.replace("\u00a0", " "))
        if deep := re.search(_DEEP_KEY, text):
            line = text.count("\n", 0, deep.start()) + 1
            raise error(f"{path}, line {line}: a key has more than the limit of {_PARTS} parts")
        return text
    raise error(f"{path}: it is not a text file; save it as UTF-8")
