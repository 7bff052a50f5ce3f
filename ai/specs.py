"""Making a player from its description, such as `mcts:sims=2000`."""

import re
from collections.abc import Callable, Container, Iterable, Mapping
from functools import partial
from importlib import import_module
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Literal

from msgspec.structs import asdict

from springtide._util.arguments import shown
from springtide._util.schema import convert, suggestion
from springtide.ai.expert import Expert, ExpertSettings
from springtide.ai.levels import LEVELS, Level, LevelSettings
from springtide.ai.mcts import Mcts, MctsSettings
from springtide.ai.own_bots import constructor, own_player, parameters_of
from springtide.ai.players import Player, RandomPlayer
from springtide.ai.rungs import Rung, RungSettings
from springtide.engine.structs import Checked
from springtide.errors import UsageError

if TYPE_CHECKING:
    from springtide.log.log import Log

# The terminal is built on this package, and is slow to import, so it is loaded only on demand.
_HUMAN = "springtide.terminal.human:Human"
_HOST = "springtide.terminal.session:host"
_ENGINE = "springtide.ai.protocol.engine:Engine"

ENGINE = "engine"
HOUSE = "house"
"""A server records a player of its owner's as `house:NAME`, which tells visitors no more."""

_BUILT_IN: Mapping[str, tuple[Callable[..., Player], type[Checked]]] = {
    "random": (RandomPlayer, Checked),
    "human": (lambda: resolve_name(_HUMAN)(), Checked),
    "mcts": (Mcts, MctsSettings),
    **{level: (partial(Level, level), LevelSettings) for level in LEVELS},
    "expert": (Expert, ExpertSettings),
    "ladder": (Rung, RungSettings),
}

# Short names for players that need an extra. Each class names its schema as `settings`.
_PLUG_INS = {"openspiel": ("springtide.adapters.openspiel", "OpenSpielPlayer")}


def player(spec: str) -> Player:
    """A player by name or as `module:Class`, with any settings after a colon, as in
    `mcts:time=1,threads=2`; or another program, as `engine:COMMAND`."""
    if not isinstance(spec, str):
        raise UsageError(f"a player is described by text such as 'random', not {shown(spec)}")
    kind, _, rest = spec.strip().partition(":")
    if kind in _BUILT_IN or kind in _PLUG_INS:
        make, schema = _BUILT_IN.get(kind) or _plug_in(*_PLUG_INS[kind])
        pairs = _settings(rest, kind)
        return make(**asdict(convert(pairs, schema, f"{kind} settings", UsageError, typed=True)))
    if kind == ENGINE:
        engine: Player = resolve_name(_ENGINE)(rest)
        return engine
    name, _, settings = rest.partition(":")
    if _is_class_path(kind, name):
        return own_player(kind, name, _settings(settings, f"{kind}:{name}"))
    kinds = [*_BUILT_IN, *_PLUG_INS]
    known = f" Use {', '.join(kinds)}, module:Class for your own, or engine:COMMAND."
    raise UsageError(f"there is no player called {shown(spec)}.{suggestion(kind, kinds) or known}")


def terminal_host() -> Callable[..., "Log"]:
    """The function that runs a match in which a `human` sits."""
    host: Callable[..., Log] = resolve_name(_HOST)
    return host


def is_built_in(spec: str) -> bool:
    """Whether `player` can make it without importing anyone's code."""
    return spec.strip().partition(":")[0] in _BUILT_IN


def is_bot(spec: str) -> bool:
    """Whether this describes a program, and not a person."""
    kind, _, rest = spec.strip().partition(":")
    if kind in _BUILT_IN or kind in _PLUG_INS:
        return kind != "human"
    return bool(rest) if kind in (ENGINE, HOUSE) else _is_class_path(kind, rest.partition(":")[0])


def with_budget(spec: str, key: Literal["sims", "time"], amount: float) -> str | None:
    """The same player with this budget, if it takes one and has none yet.

    An engine takes one where its command has `{sims}` or `{time}`.
    """
    spec, text = spec.strip(), f"{amount:.12g}"
    kind, _, rest = spec.partition(":")
    if kind == ENGINE:
        return (
            f"{kind}:{key}={text}:{rest}"
            if f"{{{key}}}" in rest and spec == without_budget(spec)
            else None
        )
    known: Container[str]
    if kind in _BUILT_IN or kind in _PLUG_INS:
        head, known = kind, (_BUILT_IN.get(kind) or _plug_in(*_PLUG_INS[kind]))[1].__struct_fields__
    else:
        name, _, rest = rest.partition(":")
        if not _is_class_path(kind, name):
            return None
        head, known = f"{kind}:{name}", parameters_of(constructor(kind, name))
    if key not in known or _settings(rest, head).keys() & {"sims", "time"}:
        return None
    return f"{head}:{rest}{',' if rest else ''}{key}={text}"


def at_each_budget(spec: str, sims: Iterable[int], times: Iterable[float]) -> list[str]:
    """The player at each of these budgets that it can be given, or else just as it is."""
    varied = [with_budget(spec, "sims", one) for one in sorted(set(sims))]
    varied += [with_budget(spec, "time", one) for one in sorted(set(times))]
    return [one for one in varied if one is not None] or [spec]


def without_budget(spec: str) -> str:
    """What a player is called whatever its budget, as on a curve."""
    if spec.startswith(f"{ENGINE}:"):
        return re.sub(r"^(\w+:)(sims|time)=[^:]*:", r"\1", spec)
    return re.sub(r"(?<=[:,])(sims|time)=[^,]*,?", "", spec).rstrip(":,")


def simulations_of(spec: str, made: Player) -> int | None:
    """For each decision, if that is known."""
    written = re.search(r"[:,]sims=(\d{1,18})\b", spec)
    sims = int(written[1]) if written else getattr(made, "sims", None)
    return sims if isinstance(sims, int) else None


def _settings(text: str, whose: str) -> dict[str, str]:
    return key_values(text.split(",") if text else [], f"a setting of {whose}")


def _is_class_path(module: str, name: str) -> bool:
    return name.isidentifier() and all(part.isidentifier() for part in module.split("."))


def key_values(texts: list[str], what: str) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for text in texts:
        key, equals, value = (part.strip() for part in text.partition("="))
        if not equals:
            raise UsageError(f"{what} is written KEY=VALUE, not {shown(text)}")
        if key in pairs:
            raise UsageError(f"{shown(key)} is given twice")
        pairs[key] = value
    return pairs


def _plug_in(module: str, name: str) -> tuple[Callable[..., Player], type[Checked]]:
    make = getattr(import_module(module), name)
    return make, make.settings
