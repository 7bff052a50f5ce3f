"""The values on a transcript's header lines: numbers, names, options and changed components."""

import re
from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import inspect

from springtide._util.arguments import shown
from springtide._util.schema import suggestion
from springtide.errors import LogError
from springtide.log.transcript_lines import STRING, key_of

_LONGEST_LIST = 500

_SINGLE_QUOTED = r"['\u2018\u201a](?:[^'\u2018\u2019]|['\u2019](?=\w)){0,200}+['\u2018\u2019](?!\w)"
_CONJUNCTION = r"(?<![^\s,;])(?:and|AND|And|v|(?i:vs\.?|versus|against)|[&+/])(?!\S)"
_ASIDE = r"\([^()]{0,200}+\)"
# The comma of `mcts:sims=5,threads=2` is inside a player's description.
_COMMA = r"[;\t|\u3001\uff0c]|,(?!\w+=)"


def whole_number(text: str) -> int:
    if not text.isdecimal() or len(text) > 50:
        raise LogError(f"{shown(text)} is not a whole number")
    return int(text)


def names_between_commas(text: str) -> tuple[str, ...]:
    """Names as an export lists them, where `Tom and Jerry` is one."""
    names = (found[0].strip() for found in re.finditer(rf"{STRING}|[^,\s][^,]*", text))
    return tuple(json_value(name) if name.startswith('"') else name for name in names)


def typed_names(text: str) -> tuple[str, ...]:
    """Names as a sentence lists them: `Ann, Bob and Cy`, or `Ann vs Bob`."""
    separator = f"{_COMMA}|{_CONJUNCTION}"
    pieces = (
        f"(?P<string>{STRING})|(?P<quoted>{_SINGLE_QUOTED})|(?P<comma>{_COMMA})"
        rf"|(?P<conjunction>{_CONJUNCTION})|(?P<bare>\S(?:{_ASIDE}|(?!{separator}).)*+)"
    )
    names: list[str] = []
    is_joined = is_parted = False
    for piece in re.finditer(pieces, text):
        kind, name = piece.lastgroup, piece[0].strip()
        # `Bob&Cy` may be one name or two, but a player's settings may hold a path.
        is_run_on = kind == "bare" and re.match(r"[^(=]*[&+/]\s*\w", name)
        if is_run_on or (kind == "comma" and is_joined):
            raise LogError(
                f"it is unclear how many players {shown(text)} names; put commas between them,"
                " and double quotes round a name that has 'and', &, + or / in it"
            )
        if kind in ("comma", "conjunction"):
            is_joined, is_parted = kind == "conjunction", True
            continue
        if names and not is_parted:
            raise LogError(f"{shown(name)} follows a name in quotes; put a comma between names")
        names.append(
            json_value(name) if kind == "string" else name[1:-1] if kind == "quoted" else name
        )
        is_parted = False
    return tuple(names)


def option_value(text: str, kind: inspect.Type) -> object:
    """An option's value, or its text as a command line would give it."""
    if text.startswith(("[", "{", '"')):
        return json_value(text)
    known = {key_of(word): word for word in option_words(kind)}
    items = re.split(f"{_COMMA}|{_CONJUNCTION}", text[:_LONGEST_LIST].rstrip("."))
    keys = (key_of(item).strip("\u2018") for item in items)
    return ",".join(known.get(key, key) for key in keys if key)


def option_words(kind: inspect.Type) -> Iterator[str]:
    """The words that a value of this type can hold."""
    match kind:
        case inspect.LiteralType():
            yield from (value for value in kind.values if isinstance(value, str))
        case inspect.Metadata():
            yield from option_words(kind.type)
        case inspect.CollectionType():
            yield from option_words(kind.item_type)
        case inspect.UnionType():
            for member in kind.types:
                yield from option_words(member)


def changed(components: Any, text: str) -> Any:
    """The components, as plain data, after a change such as `cards.3.cost = 2`."""
    path, equals, value = text.partition("=")
    if not equals:
        raise LogError("a component is changed with a line such as 'Component: card.cost = 2'")
    holder = [components]
    parent: Any = holder
    place: Any = 0
    for step in filter(None, map(str.strip, path.split("."))):
        parent = parent[place]
        if isinstance(parent, list) and step.isdecimal() and whole_number(step) < len(parent):
            place = int(step)
            continue
        keys = list(parent) if isinstance(parent, dict) else []
        place = step if step in keys else next((k for k in keys if key_of(k) == key_of(step)), None)
        if place is None:
            raise LogError(f"the components have no {shown(step)} here.{suggestion(step, keys)}")
    parent[place] = json_value(value.strip())
    return holder[0]


def json_value(text: str) -> Any:
    try:
        return msgspec.json.decode(text if '"' in text else text.lower())
    except (msgspec.DecodeError, RecursionError):
        raise LogError(f'{shown(text)} is not a JSON value, such as 3, true or "text"') from None
