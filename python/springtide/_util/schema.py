"""Checking options, settings and components against their Structs, with errors for people."""

import difflib
import re
import sys
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from springtide._util.arguments import shown
from springtide.errors import SpringtideError

T = TypeVar("T")

_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}

_type_info: Callable[[Any], inspect.Type] = cache(inspect.type_info)


def convert(
    data: object, schema: type[T], what: str, error: type[SpringtideError], *, typed: bool = False
) -> T:
    """`data` as a `schema`, or an `error` that names the key and what it may hold.

    With `typed`, values are text from a command line: `3`, `yes` and `a,b` are understood.
    NumPy's scalars and arrays count as the Python values that they hold.
    """
    try:
        if (numpy := sys.modules.get("numpy")) is not None:  # or else none of its values exist
            data = _without_numpy(data, (numpy.generic, numpy.ndarray))
        if typed and isinstance(data, Mapping):
            fields = _fields(_type_info(schema))
            data = {key: _from_text(text, fields.get(key)) for key, text in data.items()}
        return msgspec.convert(data, schema, strict=not typed)
    except RecursionError:
        raise error(f"{what}: its lists or tables are nested too deeply") from None
    except msgspec.ValidationError as invalid:
        raise error(f"{what}: {_explain(str(invalid), data, schema)}") from None
    except (OverflowError, UnicodeError) as unreadable:
        raise error(f"{what}: {unreadable}") from None


def suggestion(word: str, known: Iterable[str]) -> str:
    """A hint at the nearest known word, to follow a full stop."""
    nearest = difflib.get_close_matches(word[:100], list(known), n=1)
    return f" Did you mean {nearest[0]!r}?" if nearest else ""


def allowed_values(schema: type[msgspec.Struct]) -> dict[str, str]:
    """What each field may hold, in words."""
    return {name: _allowed(kind) for name, kind in _fields(_type_info(schema)).items()}


def required_keys(schema: type[msgspec.Struct], steps: Iterable[str]) -> list[str]:
    """Those of the table that the steps lead to."""
    kind: inspect.Type | None = _type_info(schema)
    for step in steps:
        tables = [one for one in _alternatives(kind) if isinstance(one, inspect.DictType)]
        kind = tables[0].value_type if tables else _part(kind, 0 if step.isdecimal() else step)
    structs = (one for one in _alternatives(kind) if isinstance(one, inspect.StructType))
    return [field.encode_name for struct in structs for field in struct.fields if field.required]


def _without_numpy(data: Any, kinds: tuple[type[Any], ...]) -> Any:
    if isinstance(data, kinds):
        data = data.tolist()
    if isinstance(data, Mapping):
        return {_without_numpy(k, kinds): _without_numpy(v, kinds) for k, v in data.items()}
    if type(data) in (list, tuple, set, frozenset):
        return type(data)(_without_numpy(item, kinds) for item in data)
    return data


def _from_text(text: Any, kind: inspect.Type | None) -> Any:
    if not isinstance(text, str):
        return text
    kinds = _alternatives(kind)
    if text.lower() in _FLAGS and any(isinstance(one, inspect.BoolType) for one in kinds):
        return _FLAGS[text.lower()]
    if any(isinstance(one, inspect.CollectionType | inspect.TupleType) for one in kinds):
        return [item.strip() for item in text.split(",")]
    return text


def _alternatives(kind: inspect.Type | None) -> list[inspect.Type]:
    if isinstance(kind, inspect.Metadata):
        return _alternatives(kind.type)
    if isinstance(kind, inspect.UnionType):
        return [one for member in kind.types for one in _alternatives(member)]
    return [] if kind is None or isinstance(kind, inspect.NoneType) else [kind]


def _fields(kind: inspect.Type | None) -> dict[str, inspect.Type]:
    structs = (one for one in _alternatives(kind) if isinstance(one, inspect.StructType))
    return {field.encode_name: field.type for struct in structs for field in struct.fields}


def _part(kind: inspect.Type | None, step: str | int) -> inspect.Type | None:
    for one in _alternatives(kind):
        if isinstance(one, inspect.CollectionType):
            return one.item_type
        if isinstance(one, inspect.TupleType) and isinstance(step, int):
            return one.item_types[step]
    return _fields(kind).get(str(step))


def _explain(message: str, data: Any, schema: type[Any]) -> str:
    problem, _, place = message.partition(" - at `$")
    key = place.strip(".`")
    kind: inspect.Type | None = _type_info(schema)
    for name, index in re.findall(r"\.([\w-]+)|\[(\d+|\.\.\.)\]", place):
        if index == "...":  # msgspec does not say which entry of a dict is wrong
            return f"{key}: {problem}"
        step = name or int(index)
        kind = _part(kind, step)
        data = data[step] if isinstance(data, dict | list | tuple) else getattr(data, name, None)
    within = f"{key}." if key else ""
    if unknown := re.fullmatch(r"Object contains unknown field `(.*)`", problem, re.DOTALL):
        known = _fields(kind)
        hint = suggestion(unknown[1], known) or f" The keys are: {', '.join(known) or 'none'}."
        return f"there is no key {shown(within + unknown[1])}.{hint}"
    if missing := re.fullmatch(r"Object missing required field `(.*)`", problem):
        return f"{within}{missing[1]} is missing; it is {_allowed(_fields(kind).get(missing[1]))}"
    if re.match(r"Expected `|Invalid (enum )?value|Integer value|Number out", problem):
        return f"{key or 'it'} must be {_allowed(kind)}, not {shown(data)}"
    return f"{key}: {problem}" if key else problem


def _allowed(kind: inspect.Type | None) -> str:
    return " or ".join(map(_one_allowed, _alternatives(kind))) or "something else"


def _one_allowed(kind: inspect.Type) -> str:
    match kind:
        case inspect.BoolType():
            return "true or false"
        case inspect.IntType():
            return "a whole number" + _bounds(kind.ge, kind.le)
        case inspect.FloatType(gt=None):
            return "a number" + _bounds(kind.ge, kind.le)
        case inspect.FloatType():
            return f"a number above {kind.gt}" + _bounds(None, kind.le)
        case inspect.LiteralType():
            return "one of " + ", ".join(map(str, kind.values))
        case inspect.StrType():
            length = _bounds(kind.min_length, kind.max_length)
            return "plain text" + (length and f"{length} characters long")
        case inspect.TupleType():
            return f"a list of {len(kind.item_types)} values"
        case inspect.CollectionType():
            length = _bounds(kind.min_length, kind.max_length)
            return f"a list{length and f' of{length} entries'}, each {_allowed(kind.item_type)}"
        case inspect.StructType():
            return "a table of " + ", ".join(_fields(kind))
    return "a table"


def _bounds(least: float | None, most: float | None) -> str:
    if least is None:
        return "" if most is None else f" up to {most}"
    if least == most:
        return f" exactly {least}"
    return f" from {least} up" if most is None else f" from {least} to {most}"
