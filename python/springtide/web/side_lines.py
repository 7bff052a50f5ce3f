"""Moves that are tried from a position of a game, with only what the viewer knew there."""

import secrets

from msgspec.structs import replace

from springtide.ai import Expert
from springtide.engine.state import CHANCE, State
from springtide.errors import IllegalMoveError
from springtide.log import Log, knowledge
from springtide.log.records import HIDDEN, header_for
from springtide.web import story, turns
from springtide.web.limits import MAX_SIDE_LINE
from springtide.web.messages import Explored, SideLine
from springtide.web.refusals import MissingError, RequestError

_SIMULATIONS = 2000


class Exploration:
    """It is a log of its own, which has neither the game's seed nor another seat's secrets."""

    def __init__(self, game: Log, wanted: SideLine, viewer: int | None) -> None:
        if wanted.moves > len(game):
            raise MissingError(f"This game has {len(game)} moves, not {wanted.moves}.")
        self._moves, self._passes = wanted.moves, wanted.passes
        self.viewer = viewer if game.game.has_secrets else None
        start = game.state_at(wanted.moves)
        header = header_for(game.game, game.header.players, 0, "manual", start, self.viewer)
        self.log = Log(header, game.game, [])
        for move in wanted.line:
            self._let_go(until=move)
            self._play(move)

    @property
    def state(self) -> State:
        return self.log.state

    def go_on(self) -> None:
        """Make the draws that are due, or else the move that the expert expects."""
        if self.state.is_over:
            raise RequestError("The game is over there.")
        if knowledge.is_unseen(self.state, self.viewer):
            self._let_go(passes=self._passes)
        elif self.state.actor != CHANCE:
            self._play(self._expected())
        while self.state.actor == CHANCE and len(self.log) < MAX_SIDE_LINE:
            world = self._world()
            self._play(str(world.random_move(secrets.randbits(64))))
            self._let_go(passes=self._passes)

    def told(self) -> Explored:
        if len(self.log):
            self._let_go(passes=self._passes)
        log, viewer = self.log, self.viewer
        steps = [step for step in story.Story(log, viewer).steps() if step.n]
        position = story.position(log, len(log), viewer)
        if len(log) and log.shown:
            guessed = f"If the hidden cards lie as is guessed here: {position.outcome}"
            position = replace(position, outcome=guessed)
        turn = None if log.is_finished else turns.turn(log.state, viewer)
        if turn is not None and knowledge.is_unseen(log.state, viewer):
            turn = replace(turn, offers=[], shortcuts=[], is_known=False)
        return Explored(
            [record.move for record in log.records],
            [replace(step, n=self._moves + step.n) for step in steps],
            replace(position, n=self._moves + len(log), since=self._moves + position.since),
            turn,
        )

    def _world(self) -> State:
        seat = self.viewer
        return self.state if seat is None else self.state.imagine(seat, secrets.randbits(64))

    def _expected(self) -> str:
        world = self._world()
        assert world.actor is not None
        return str(Expert(sims=_SIMULATIONS).search(world.resample(world.actor, 0), 0).move)

    def _play(self, move: str) -> None:
        if self.state.is_over:
            raise IllegalMoveError("The game is over there.")
        guessed = knowledge.secrets_shown(self.state, self.viewer, move)
        self.log.play(move, [secret.answer for secret in guessed])

    def _let_go(self, until: str | None = None, *, passes: bool = True) -> None:
        """Make the moves that nobody is asked about, unless that move can be made first."""
        while (state := self.state).actor is not None:
            if knowledge.is_unseen(state, self.viewer):
                move = HIDDEN
            elif (
                state.actor == CHANCE
                or not passes
                or (passing := state.game.title.auto_pass(state)) is None
            ):
                return
            else:
                move = str(passing)
            if until == move or (move != HIDDEN and str(until) in map(str, state.legal_moves())):
                return
            self._play(move)
