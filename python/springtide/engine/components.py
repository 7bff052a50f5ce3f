"""Reading a game's components from TOML."""

import re
import tomllib
from functools import cache
from pathlib import Path

from springtide._util.files import FilePath, as_path, read_text, refuse_stray_bytes
from springtide._util.schema import convert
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
    return read_components(title, components_path(title))


def read_components(title: Title, path: FilePath) -> Checked:
    file = as_path(path, SpringtideError)
    text = _unpasted(read_text(file, MAX_COMPONENTS_BYTES, SpringtideError, keep_stray_bytes=True))
    refuse_stray_bytes(file, text, SpringtideError)
    if deep := re.search(_DEEP_KEY, text):
        line = text.count("\n", 0, deep.start()) + 1
        raise SpringtideError(
            f"{file}, line {line}: a key has more than the limit of {_MOST_PARTS} parts"
        )
    try:
        data = tomllib.loads(text)
    except ValueError as problem:
        raise SpringtideError(f"{file}: it is not valid TOML: {problem}") from None
    except RecursionError:
        raise SpringtideError(f"{file}: its lists or tables are nested too deeply") from None
    return convert(data, title.components, str(file), SpringtideError)


def _unpasted(toml: str) -> str:
    """TOML without comments, or the code fences and odd spaces that come with a web page.

    Strings are left exactly as they are, and every line keeps its number.
    """
    pieces = f"(?m)({'|'.join(_STRINGS)})|{_COMMENT}|{_CODE_FENCE}|{_ODD_SPACE}"
    return re.sub(pieces, lambda piece: piece[1] or " ", toml)
