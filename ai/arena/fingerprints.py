"""A digest of a player that is given as an object: its settings, and any code that it carries.

A pickle's bytes will not do. They hold line numbers, sets in the order of their hashes and a random
tag for each class of a script, so they differ between two runs of the same program.
"""

import copyreg
import dis
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from hashlib import sha256
from pickle import PickleBuffer
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any

import cloudpickle

_BOOKKEEPING = {"__dict__", "__doc__", "__firstlineno__", "__slotnames__", "_abc_impl"}
_LOADS = {"LOAD_GLOBAL", "LOAD_NAME"}
_PROTOCOL = 4


def fingerprint(player: object) -> str:
    """Code in a module counts by name here. Its file is among the run's `inputs`."""
    return _digest(player).hex()[:16]


def _digest(root: object) -> bytes:
    digest, pending = sha256(), [root]
    # Each object is kept, so that no later one can take its id.
    seen: dict[int, tuple[int, object]] = {}
    while pending:
        thing = pending.pop()
        kind = type(thing)
        if thing is None or kind in (bool, int, float, complex, str):
            digest.update(f"{thing!r};".encode())
        elif isinstance(thing, bytes | bytearray | PickleBuffer):
            digest.update(sha256(thing).digest())
        elif (name := _importable_name(thing)) is not None:
            digest.update(f"<{name}>".encode())
        elif id(thing) in seen:
            digest.update(f"#{seen[id(thing)][0]};".encode())
        else:
            if kind not in (tuple, frozenset):  # whether equal ones are shared is an accident
                seen[id(thing)] = len(seen), thing
            parts = _parts(thing)
            digest.update(f"{kind.__name__}:{len(parts)};".encode())
            pending += parts
    return digest.digest()


def _importable_name(thing: object) -> str | None:
    if isinstance(thing, ModuleType):
        return thing.__name__
    if not isinstance(thing, type | FunctionType) or thing.__module__ == "__main__":
        return None
    is_built_in = thing.__module__ == "builtins"
    found: object = sys.modules.get(thing.__module__)
    for name in thing.__qualname__.split("."):
        found = getattr(found, name, None)
    return f"{thing.__module__}:{thing.__qualname__}" if found is thing or is_built_in else None


def _parts(thing: Any) -> list[object]:
    if type(thing) in (list, tuple):
        return list(thing)
    if type(thing) is dict:
        return list(thing.items())
    if isinstance(thing, set | frozenset):
        return [*sorted(map(_member_key, thing)), getattr(thing, "__dict__", None)]
    if isinstance(thing, CodeType):
        names = thing.co_names, thing.co_varnames
        return [thing.co_code, thing.co_exceptiontable, thing.co_consts, *names]
    if isinstance(thing, FunctionType):
        used = _by_name(thing.__globals__, set(_global_names(thing.__code__)))
        defaults = thing.__defaults__, thing.__kwdefaults__
        return [thing.__code__, *defaults, thing.__closure__, used, vars(thing)]
    if isinstance(thing, CellType):
        with suppress(ValueError):  # it is empty
            return [thing.cell_contents]
        return []
    if isinstance(thing, type):
        return [thing.__bases__, _by_name(vars(thing), vars(thing).keys() - _BOOKKEEPING)]
    if isinstance(thing, cached_property):
        return [thing.func]
    return _reduced(thing)


def _reduced(thing: object) -> list[object]:
    """What pickle would make it from."""
    reducers = {**copyreg.dispatch_table, **cloudpickle.Pickler.dispatch_table}
    try:
        reduce = reducers.get(type(thing))
        recipe = thing.__reduce_ex__(_PROTOCOL) if reduce is None else reduce(thing)
    except TypeError:  # the player was pickled without it, so it is a class's machinery
        return []
    if isinstance(recipe, str):
        return [recipe]
    return [list(part) if isinstance(part, Iterator) else part for part in recipe]


def _member_key(member: object) -> bytes:
    """A member that hashes by identity may lead back to its set, so only its plain fields count."""
    if type(member).__hash__ is object.__hash__ and not callable(member):
        fields = getattr(member, "__dict__", {})
        plain = {name: one for name, one in fields.items() if isinstance(one, int | float | str)}
        return _digest((type(member).__name__, plain))
    return _digest(member)


def _by_name(values: Mapping[str, object], names: set[str]) -> list[tuple[str, object]]:
    return [(name, values[name]) for name in sorted(names) if name in values]


def _global_names(code: CodeType) -> Iterator[str]:
    yield from (step.argval for step in dis.get_instructions(code) if step.opname in _LOADS)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _global_names(constant)
