"""Reading a game's components from TOML."""

import tomllib
from functools import cache
from pathlib import Path

from springtide._util.files import FilePath, as_path, read_text
from springtide._util.schema import convert
from springtide.engine.structs import Checked
from springtide.engine.title import Title
from springtide.errors import SpringtideError

MAX_COMPONENTS_BYTES = 250_000


def components_path(title: Title) -> Path:
    return title.folder / "components.toml"


@cache
def standard_components(title: Title) -> Checked:
    return read_components(title, components_path(title))


def read_components(title: Title, path: FilePath) -> Checked:
    file = as_path(path, SpringtideError)
    text = read_text(file, MAX_COMPONENTS_BYTES, SpringtideError)
    try:
        data = tomllib.loads(text)
    except ValueError as problem:
        raise SpringtideError(f"{file}: it is not valid TOML: {problem}") from None
    except RecursionError:
        raise SpringtideError(f"{file}: its lists or tables are nested too deeply") from None
    return convert(data, title.components, str(file), SpringtideError)
