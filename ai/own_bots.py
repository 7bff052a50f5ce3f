"""Making someone's own bot from `module:Class`, with any settings for its constructor."""

import inspect
from collections.abc import Callable, Mapping
from contextlib import suppress
from importlib import import_module
from typing import Any

import msgspec

from springtide._util.arguments import shown
from springtide._util.schema import convert, suggestion
from springtide.ai.players import Player
from springtide.errors import SpringtideError, UsageError

_PLAIN_TYPES = {"int": int, "float": float, "bool": bool, "str": str}
_WORDS = {"true": True, "false": False, "none": None}


def own_player(module: str, name: str, settings: Mapping[str, str]) -> Player:
    path, make = f"{module}:{name}", constructor(module, name)
    arguments = _arguments(path, make, settings) if settings else {}
    try:
        made = make(**arguments)
    except Exception as failure:
        raise SpringtideError(f"the player {path} failed to start: {failure!r}") from failure
    if not callable(getattr(made, "choose", None)):
        raise UsageError(f"{path} is not a player: it needs a method choose(state, seed)")
    if settings and "name" not in settings:
        pairs = ",".join(f"{key}={text}" for key, text in settings.items())
        with suppress(AttributeError, TypeError):  # it has slots, or makes up its own name
            object.__setattr__(made, "name", f"{path}:{pairs}")
    own: Player = made
    return own


def constructor(module: str, name: str) -> Callable[..., Any]:
    path = f"{module}:{name}"
    try:
        make: Callable[..., Any] = getattr(import_module(module), name)
    except (ModuleNotFoundError, AttributeError) as missing:
        raise UsageError(f"cannot load the player {path}: {missing}") from missing
    except Exception as failure:
        raise SpringtideError(f"the player {path} failed to start: {failure!r}") from failure
    return make


def parameters_of(make: Callable[..., Any]) -> Mapping[str, inspect.Parameter]:
    try:
        return inspect.signature(make).parameters
    except (TypeError, ValueError):
        return {}


def _arguments(path: str, make: Callable[..., Any], settings: Mapping[str, str]) -> dict[str, Any]:
    known = parameters_of(make)
    takes_any = not known or any(one.kind is one.VAR_KEYWORD for one in known.values())
    for key in settings:
        if key not in known and not takes_any:
            hint = suggestion(key, known) or f" It takes {', '.join(known)}."
            raise UsageError(f"{path} has no setting {shown(key)}.{hint}")
    return {key: _value(path, key, text, known.get(key)) for key, text in settings.items()}


def _value(path: str, key: str, text: str, parameter: inspect.Parameter | None) -> Any:
    """As the parameter is annotated, or else as the text looks."""
    if parameter is not None:
        annotation = getattr(parameter.annotation, "__name__", str(parameter.annotation))
        if kind := _PLAIN_TYPES.get(annotation):
            schema = msgspec.defstruct("Settings", [(key, kind)])
            return getattr(convert({key: text}, schema, path, UsageError, typed=True), key)
        if isinstance(parameter.default, str):
            return text
    for number in (int, float):
        with suppress(ValueError):
            return number(text)
    return _WORDS.get(text.lower(), text)
