"""Making a player from its description, such as `mcts:sims=2000`."""

from collections.abc import Callable, Mapping
from functools import partial
from importlib import import_module
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from msgspec.structs import asdict

from springtide._util.arguments import shown
from springtide._util.schema import convert, suggestion
from springtide.ai.expert import Expert, ExpertSettings
from springtide.ai.levels import LEVELS, Level, LevelSettings
from springtide.ai.mcts import Mcts, MctsSettings
from springtide.ai.players import Player, RandomPlayer
from springtide.engine.structs import Checked
from springtide.errors import SpringtideError, UsageError

if TYPE_CHECKING:
    from springtide.log.log import Log

# The terminal is built on this package, and is slow to import, so it is loaded only on demand.
_HUMAN = "springtide.terminal.human:Human"
_HOST = "springtide.terminal.session:host"


_BUILT_IN: Mapping[str, tuple[Callable[..., Player], type[Checked]]] = {
    "random": (RandomPlayer, Checked),
    "human": (lambda: resolve_name(_HUMAN)(), Checked),
    "mcts": (Mcts, MctsSettings),
    **{level: (partial(Level, level), LevelSettings) for level in LEVELS},
    "expert": (Expert, ExpertSettings),
}

# Short names for players that need an extra. Each class names its schema as `settings`.
_PLUG_INS = {"openspiel": ("springtide.adapters.openspiel", "OpenSpielPlayer")}


def player(spec: str) -> Player:
    """A player by name, with any settings as in `mcts:time=1,threads=2`; or `module:Class`."""
    if not isinstance(spec, str):
        raise UsageError(f"a player is described by text such as 'random', not {shown(spec)}")
    kind, _, rest = spec.strip().partition(":")
    if kind in _BUILT_IN or kind in _PLUG_INS:
        make, schema = _BUILT_IN.get(kind) or _plug_in(*_PLUG_INS[kind])
        pairs = key_values(rest.split(",") if rest else [], f"a setting of {kind}")
        return make(**asdict(convert(pairs, schema, f"{kind} settings", UsageError, typed=True)))
    if _is_class_path(kind, rest):
        return _own_player(kind, rest)
    kinds = [*_BUILT_IN, *_PLUG_INS]
    known = f" Use {', '.join(kinds)}, or module:Class for your own."
    raise UsageError(f"there is no player called {shown(spec)}.{suggestion(kind, kinds) or known}")


def terminal_host() -> Callable[..., "Log"]:
    """The function that runs a match in which a `human` sits."""
    host: Callable[..., Log] = resolve_name(_HOST)
    return host


def is_built_in(spec: str) -> bool:
    """Whether `player` can make it without importing anyone's code."""
    return spec.strip().partition(":")[0] in _BUILT_IN


def is_bot(spec: str) -> bool:
    """Whether this describes a program: a player of Springtide's but `human`, or `module:Class`."""
    kind, _, rest = spec.strip().partition(":")
    if kind in _BUILT_IN or kind in _PLUG_INS:
        return kind != "human"
    return _is_class_path(kind, rest)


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


def _own_player(module: str, name: str) -> Player:
    spec = f"{module}:{name}"
    try:
        made = getattr(import_module(module), name)()
    except (ModuleNotFoundError, AttributeError) as missing:
        raise UsageError(f"cannot load the player {spec}: {missing}") from missing
    except Exception as failure:
        raise SpringtideError(f"the player {spec} failed to start: {failure!r}") from failure
    if not callable(getattr(made, "choose", None)):
        raise UsageError(f"{spec} is not a player: it needs a method choose(state, seed)")
    own: Player = made
    return own
