"""How a deal begins: from a set position, or with varied moves that are made for the players."""

from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple

from springtide._util.seeds import derive
from springtide.ai.expert import Expert
from springtide.ai.levels import blurred_choice
from springtide.engine.game import Game
from springtide.engine.move import Move
from springtide.engine.state import CHANCE, State
from springtide.engine.structs import Event, encode
from springtide.log.records import Record, Seating

OPENER = "opening:Varied"
"""What a log calls whoever made an opening's moves. It reads as a bot's name."""


class Start(NamedTuple):
    state: State
    known_to: int | None = None
    """With a seat, all that it cannot know is drawn afresh for each deal."""
    move: Move | None = None
    """It is made before the players take over."""

    def position(self, seed: int) -> State:
        state = self.state.copy()
        if self.known_to is not None:
            state = state.imagine(self.known_to, derive(seed, "start"))
        if self.move is not None:
            state.step(self.move)
        return state

    def digest(self) -> str:
        about = self.state.view(self.known_to), self.known_to, str(self.move)
        return sha256(encode(about)).hexdigest()[:16]


class Opener:
    """It looks one move ahead, and misjudges each move a little."""

    def __init__(self, weights: str | None) -> None:
        # Its moves need only be plausible, so other components are nothing to warn of.
        self._expert = Expert(sims=1, weights=weights).without_warnings()

    def choose(self, state: State, seed: int) -> Move:
        result = self._expert.raw_search(state, seed)
        return blurred_choice(state, result, state.game.title.opening_noise, seed)


def opening_seating(
    game: Game, decisions: int, records: Sequence[Record[Event]]
) -> tuple[Seating, ...]:
    """The `earlier` of a header, for a game whose first decisions were an opening's."""
    made = [record.n for record in records if record.actor != CHANCE][:decisions]
    return (Seating(made[-1], (OPENER,) * game.players),) if made else ()
