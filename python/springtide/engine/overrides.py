"""Changes to a game's components, which are laid over them as plain data."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

import msgspec

from springtide._util.arguments import shown
from springtide._util.schema import convert, required_keys
from springtide.engine.structs import Checked
from springtide.errors import SpringtideError

WHOLE = "\0"
"""A key that marks a table as whole: what it leaves out is dropped, unless that is required."""

_MOST_STEPS = 32

Steps = tuple[str, ...]


def as_data(value: object) -> Any:
    """Structs as the dicts and lists that their JSON holds."""
    return msgspec.json.decode(msgspec.json.encode(value))


def overridden(
    components: Checked, changes: Mapping[str, Any], what: str, error: type[SpringtideError]
) -> Checked:
    """With these changes, whose keys may be dotted. A place in a list counts from 0."""
    schema = type(components)

    def changed(old: Any, new: Any, steps: Steps) -> Any:
        if len(steps) > _MOST_STEPS:
            raise error(f"{what}: a key has more than the limit of {_MOST_STEPS} parts")
        if isinstance(new, list):
            return [changed(None, item, (*steps, "0")) for item in new]
        if not isinstance(new, Mapping):
            return new
        if WHOLE in new:
            kept = required_keys(schema, steps)
            old = {key: old[key] for key in kept if key in old} if isinstance(old, dict) else None
        if not isinstance(old, dict | list | None):
            raise error(f"{what}: {'.'.join(steps)} is {shown(old)}, which has no parts")
        old = {} if old is None else old
        for key, value in new.items():
            if key != WHOLE:
                step, dot, rest = (part.strip() for part in str(key).partition("."))
                place = _place(old, step, f"{what}: {'.'.join(steps)}", error)
                before = old[place] if isinstance(old, list) else old.get(place)
                old[place] = changed(before, {rest: value} if dot else value, (*steps, step))
        return old

    return convert(changed(as_data(components), changes, ()), schema, what, error)


def _place(holder: Any, step: str, where: str, error: type[SpringtideError]) -> Any:
    if isinstance(holder, dict):
        return step
    if not (re.fullmatch("[0-9]{1,9}", step) and int(step) < len(holder)):
        raise error(f"{where} is a list with the places 0 to {len(holder) - 1}, not {shown(step)}")
    return int(step)


def differences(old: Checked, new: Checked) -> dict[str, Any]:
    """The smallest parts of `new` that differ from `old`, by dotted key."""
    return dict(_differences("", as_data(old), as_data(new)))


def _differences(key: str, old: Any, new: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        old, new = dict(enumerate(old)), dict(enumerate(new))
    if isinstance(old, dict) and isinstance(new, dict):
        for part in old | new:
            yield from _differences(f"{key}.{part}" if key else part, old.get(part), new.get(part))
    elif old != new:
        yield key, new


def value_at(components: Checked, key: str) -> Any:
    """None if there is no such part."""
    found = as_data(components)
    for step in key.split("."):
        parts = {str(n): item for n, item in enumerate(found)} if isinstance(found, list) else found
        found = parts.get(step.strip()) if isinstance(parts, dict) else None
    return found
