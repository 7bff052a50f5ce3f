"""`ladder:rung=N`, the reference players. They have networks of their own, which never change."""

import random
import tomllib
from functools import cache
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from springtide import _core
from springtide._util.seeds import derive
from springtide.ai.expert import Expert
from springtide.ai.players import deciding_seat
from springtide.engine.game import Game
from springtide.engine.move import Move
from springtide.engine.state import State
from springtide.engine.structs import Checked
from springtide.errors import SpringtideError

_FOLDER = Path(__file__).parent / "ladder"

# For each rung: the share of its moves that are random, and the simulations for the others.
RUNGS = (
    (1.0, 1),
    (0.85, 1),
    (0.7, 1),
    (0.55, 1),
    (0.4, 1),
    (0.25, 1),
    (0.14, 1),
    (0.06, 1),
    (0.0, 1),
    (0.0, 60),
    (0.0, 300),
    (0.0, 1500),
)
_NOISE = 0.01
"""On each utility, so that it has no one line to be learned."""


class Ladder(Struct, frozen=True):
    """One game's part of `ladders.toml`."""

    version: int
    options: dict[str, Any]
    opening: int
    """The random decisions of each seat that open a deal, where the set-up has no luck."""
    ratings: list[int]
    """For each rung, in Elo points above random play."""
    signature: str
    """A digest of the rungs' seeded moves."""


@cache
def ladder_of(game_id: str) -> Ladder:
    ladders = tomllib.loads((_FOLDER / "ladders.toml").read_text(encoding="utf-8"))
    if game_id not in ladders:
        raise SpringtideError(f"no ladder ships for {game_id}")
    return msgspec.convert(ladders[game_id], Ladder)


class RungSettings(Checked, frozen=True):
    rung: Annotated[int, Meta(ge=0, le=len(RUNGS) - 1)]


class Rung:
    def __init__(self, rung: int) -> None:
        self.name = f"ladder:rung={rung}"
        self._slips, self._sims = RUNGS[rung]

    def network_for(self, game: Game) -> _core.Network | None:
        return _searcher(game.id, self._sims).network_for(game)

    def choose(self, state: State, seed: int) -> Move:
        deciding_seat(state)
        rng = random.Random(derive(seed, "rung"))
        if rng.random() < self._slips:
            return state.random_move(seed)
        best, *others = _searcher(state.game.id, self._sims).raw_search(state, seed).moves
        if best.proven is not None or best.utility is None:
            return best.move
        # The search has ranked them by more than their utilities, so none may start above its pick.
        judged = [
            (min(report.utility, best.utility) + _NOISE * rng.random(), report.move)
            for report in (best, *others)
            if report.utility is not None
            and (report is best or state.native.restraint(report.move) == 0)
        ]
        return max(judged)[1]

    def __repr__(self) -> str:
        return f"<Player {self.name}>"


@cache
def _searcher(game_id: str, sims: int) -> Expert:
    if sims > 1:
        return _searcher(game_id, 1).with_sims(sims)
    if not (path := _FOLDER / f"{game_id}.safetensors").exists():
        raise SpringtideError(f"no ladder ships for {game_id}")
    return Expert(sims=1, weights=str(path))
