"""The players of a run, in a form from which any process can make them."""

import pickle
from typing import NamedTuple

from springtide._util.arguments import printable
from springtide.ai.players import Player, name_of
from springtide.ai.seating import recorded_name, require_player
from springtide.ai.specs import is_built_in, key_values, player
from springtide.errors import SpringtideError, UsageError

OWN_BOT_SECONDS = 60.0
"""For a decision of someone's own bot, if no limit is set; and the least that it gets to start."""

# A search that is told to think for the whole limit stops only once the time is up.
_GRACE_SHARE, _SEARCH_GRACE_SECONDS = 0.1, 1.0


class Entrant(NamedTuple):
    name: str
    recipe: str | bytes
    """Its description, or its pickle."""
    package: str
    """The top-level package of its code."""
    limit: float | None
    """The seconds that it has for a decision."""
    is_timed_search: bool = False
    """Whether it is one of Springtide's searches, which watches the clock itself."""
    has_weights_file: bool = False
    fingerprint: str = ""
    """Of an object whose games are archived. A description tells its own settings."""

    @property
    def is_own(self) -> bool:
        return isinstance(self.recipe, bytes) or not is_built_in(self.recipe)

    @property
    def limit_with_grace(self) -> float | None:
        if self.limit is None:
            return None
        return self.limit * (1 + _GRACE_SHARE) + _SEARCH_GRACE_SECONDS * self.is_timed_search

    def make(self) -> Player:
        """Afresh for each game, so that no game depends on which process played which before."""
        if isinstance(self.recipe, str):
            return player(self.recipe)
        try:
            made: Player = pickle.loads(self.recipe)
        except Exception as failure:
            raise SpringtideError(f"the player {self.name} failed to start: {failure!r}") from None
        return made


def enter(spec: str | Player, time_limit: float | None, *, is_archived: bool = False) -> Entrant:
    """Someone's own module is imported only in the process that plays."""
    if isinstance(spec, str) and not is_built_in(spec) and not spec.startswith("__main__:"):
        package = spec.strip().partition(":")[0].partition(".")[0]
        return Entrant(printable(spec), spec, package, time_limit or OWN_BOT_SECONDS)
    made = require_player(player(spec) if isinstance(spec, str) else spec)
    if name_of(made) == "human":
        raise UsageError("the arena is for bots; a person plays with `springtide play`")
    name = printable(spec if isinstance(spec, str) else recorded_name(made))
    settings = _built_in_settings(made)
    thinking = float(settings.get("time", 0))
    if time_limit is not None and thinking > time_limit and "sims" not in settings:
        raise UsageError(
            f"{name} thinks for longer than the time limit of {time_limit:g} s, so it would"
            " forfeit every game; give it less time, or raise the limit"
        )
    recipe = spec if isinstance(spec, str) and is_built_in(spec) else _pickled(made)
    limit = time_limit
    if limit is None and isinstance(recipe, bytes):
        limit = max(OWN_BOT_SECONDS, thinking)
    is_timed_search = limit is not None and 0 < thinking <= limit
    package = type(made).__module__.partition(".")[0]
    has_weights_file = getattr(made, "weights", None) is not None
    entrant = Entrant(name, recipe, package, limit, is_timed_search, has_weights_file)
    if is_archived and isinstance(recipe, bytes):
        from springtide.ai.arena.fingerprints import fingerprint  # it needs cloudpickle

        return entrant._replace(fingerprint=fingerprint(made))
    return entrant


def _built_in_settings(made: Player) -> dict[str, str]:
    name = recorded_name(made)
    pairs = name.partition(":")[2].split(",") if is_built_in(name) else []
    return key_values([pair for pair in pairs if "=" in pair], "a setting")


def _pickled(made: Player) -> bytes:
    import cloudpickle  # unlike pickle, it carries the classes of a script or a notebook

    try:
        pickled: bytes = cloudpickle.dumps(made)
    except Exception as failure:
        raise UsageError(
            f"{name_of(made)} cannot be copied to another process ({failure}); put it in a module,"
            " and name it as module:Class"
        ) from None
    return pickled
