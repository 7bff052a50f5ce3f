"""Reading a game's components from TOML."""

import json
import re
import tomllib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from springtide._util.files import FilePath, as_path, read_text, refuse_stray_bytes
from springtide._util.schema import convert
from springtide.engine.overrides import WHOLE, overridden
from springtide.engine.structs import Checked
from springtide.engine.title import Title
from springtide.errors import SpringtideError

MAX_COMPONENTS_BYTES = 250_000

# A TOML parser takes quadratic room for a dotted key.
_MOST_PARTS = 32
_DEEP_KEY = rf"""(?:\.[ \t]*(?:[\w-]+|"(?:[^"\\\n]|\\.)*"|'[^'\n]*')[ \t]*){{{_MOST_PARTS}}}"""

# TOML's four kinds of string. One that is left open matches too, so that the scan is linear.
_STRINGS = (
    r'"{3}(?:[^"\\]|\\[\s\S]|"(?!""))*+(?:"{3,5})?',
    r"'{3}(?:[^']|'(?!''))*+(?:'{3,5})?",
    r'"(?:[^"\\\n]|\\.)*+"?',
    r"'[^'\n]*+'?",
)
_COMMENT = r"#.*"
_CODE_FENCE = r"^[^\S\n]*+(?:`{3,}+|~{3,}+)[\w ]*+$"
_ODD_SPACE = r"[^\S\n\t ]|[\u200b\ufeff]"


def components_path(title: Title) -> Path:
    return title.folder / "components.toml"


@cache
def standard_components(title: Title) -> Checked:
    path = components_path(title)
    return convert(_parsed(path, _text_of(path)), title.components, str(path), SpringtideError)


def read_components(title: Title, path: FilePath, base: Checked | None = None) -> Checked:
    """A whole file stands alone. Any other holds differences from `base`, or from the standard."""
    file = as_path(path, SpringtideError)
    text = _text_of(file)
    data = _parsed(file, text)
    with suppress(msgspec.ValidationError, RecursionError):
        return msgspec.convert(data, title.components)
    if not data:
        raise SpringtideError(f"{file}: it is empty, or has only comments")
    changes = _parsed(file, _with_inline_tables_whole(text))
    return overridden(base or standard_components(title), changes, str(file), SpringtideError)


def typed_value(text: str, now: object) -> object:
    """A value as TOML would give it, for a part that is `now` this. Quotes and a list's brackets
    may be left out."""
    text = text.strip()
    if isinstance(now, str) and not text.startswith(('"', "'")):
        return text
    if isinstance(now, list) and not text.startswith("["):
        return [typed_value(item, now[0] if now else None) for item in text.split(",")]
    if not re.search(f"{_DEEP_KEY}|\\n", text):
        with suppress(ValueError, RecursionError):
            return tomllib.loads(f"value = {_with_inline_tables_whole(text)}")["value"]
    return {"true": True, "yes": True, "false": False, "no": False}.get(text.lower(), text)


def _text_of(file: Path) -> str:
    text = _unpasted(read_text(file, MAX_COMPONENTS_BYTES, SpringtideError, keep_stray_bytes=True))
    refuse_stray_bytes(file, text, SpringtideError)
    if deep := re.search(_DEEP_KEY, text):
        line = text.count("\n", 0, deep.start()) + 1
        raise SpringtideError(
            f"{file}, line {line}: a key has more than the limit of {_MOST_PARTS} parts"
        )
    return text


def _parsed(file: Path, text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except ValueError as problem:
        raise SpringtideError(f"{file}: it is not valid TOML: {problem}") from None
    except RecursionError:
        raise SpringtideError(f"{file}: its lists or tables are nested too deeply") from None


def _with_inline_tables_whole(toml: str) -> str:
    """`cost = { wood = 3 }` is the whole cost, but a parser gives it just as `cost.wood = 3`."""

    def marked(piece: re.Match[str]) -> str:
        return piece[1] or f"{{{json.dumps(WHOLE)} = true{piece[2] or ','}"

    return re.sub(rf"({'|'.join(_STRINGS)})|\{{(\s*\}})?", marked, toml)


def _unpasted(toml: str) -> str:
    """TOML without comments, or the code fences and odd spaces that come with a web page.

    Strings are left exactly as they are, and every line keeps its number.
    """
    pieces = f"(?m)({'|'.join(_STRINGS)})|{_COMMENT}|{_CODE_FENCE}|{_ODD_SPACE}"
    return re.sub(pieces, lambda piece: piece[1] or " ", toml)
