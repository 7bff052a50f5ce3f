"""A game at a real table, whose draws and moves one person enters."""

import asyncio
from itertools import islice

from msgspec.structs import replace

from springtide.ai import real_table
from springtide.engine.move import Move
from springtide.engine.state import CHANCE
from springtide.log import Log, knowledge
from springtide.log.records import HIDDEN
from springtide.log.transcript_writing import actor_name
from springtide.web.explanations import Candidate
from springtide.web.folder import Entry
from springtide.web.live_game import LiveGame
from springtide.web.messages import Closing, Corrected, Entered, Proposed, SeatSnapshot, Shown
from springtide.web.refusals import RequestError

_ENTRIES_LISTED = 200


class RealTable(LiveGame):
    _last_move: str | None = None
    """It ends the game, so it waits for what the other seats then show."""

    def show(self, entry: Entry, log: Log) -> None:
        super().show(entry, log)
        self._last_move = None

    @property
    def typists(self) -> tuple[int, ...]:
        return CHANCE, *self.people

    @property
    def version(self) -> str:
        return super().version + "/closing" * (self._last_move is not None)

    async def make_draws(self) -> None:
        async with self.lock:
            await self.play(None)

    def snapshot(self, you: int | None, viewer: int | None, since: str = "") -> SeatSnapshot:
        told, state, move = super().snapshot(you, viewer, since), self.log.state, self._last_move
        last_entry = next(real_table.entries(self.log), None)
        told = replace(told, entered=0 if last_entry is None else last_entry.n)
        if move is None or you is None or state.actor is None:
            return told
        secrets = knowledge.secrets_shown(state, self.log.header.seat, move)
        last = "" if move == HIDDEN else f" with {actor_name(state.game, state.actor)}: {move}"
        questions = [(one.question, one.answers) for one in secrets]
        return replace(told, closing=Closing(f"The game ends{last}.", questions))

    def entries(self) -> list[Entered]:
        log = self.log
        return [
            Entered(one.n, actor_name(log.game, one.actor), one.move, real_table.is_pass(log, one))
            for one in islice(real_table.entries(log, with_passes=True), _ENTRIES_LISTED)
        ]

    async def hint(self, seat: int, at: str) -> list[Candidate]:
        actor = self.require_turn(seat, at).actor
        if actor == CHANCE or self.log.header.seat not in (None, actor):
            raise RequestError("There is no hint for a draw, or for cards that you do not see.")
        return await super().hint(seat, at)

    async def correct(self, wanted: Corrected) -> None:
        async with self.lock:
            self.require_present(wanted.at)
            fixed = await asyncio.to_thread(
                real_table.corrected, self.log, wanted.n, wanted.move, wanted.how
            )
            await asyncio.to_thread(self.folder.require_room)
            await self.go_on_in(self.entry.taken_back(), fixed)

    async def close_with(self, shown: Shown) -> None:
        async with self.lock:
            self.require_present(shown.at)
            move, seat = self._last_move, self.log.header.seat
            if move is None or seat is None:
                raise RequestError("Nothing is shown before the last move.")
            knowledge.made(self.log.state, seat, move, shown.answers)  # which says what cannot be
            with self.writing():
                self.match.record(move, shown.answers)
            self._last_move = None
            await self.play(None)

    def is_asked(self, seat: int | None) -> bool:
        is_due = self.log.state.actor in self.typists and self._last_move is None
        return seat is not None and is_due

    def kept_by(self, seat: int, proposed: Proposed) -> int:
        if proposed.moves is not None:
            return super().kept_by(seat, proposed)
        if self._last_move not in (None, HIDDEN) and self.log.state.actor in self.people:
            return len(self.log)
        if (last := next(real_table.entries(self.log), None)) is None:
            raise RequestError("You have nothing to take back.")
        return last.n - 1

    def unasked_move(self) -> Move | str | None:
        state = self.log.state
        if self._last_move is not None:
            return None
        if (move := real_table.unasked(state, self.log.header.seat)) is not None:
            return move
        is_passed = state.actor in self.people and not self.stoppers
        return state.game.title.auto_pass(state) if is_passed else None

    def waits(self) -> bool:
        return self._last_move is not None or super().waits()

    def record(self, move: Move | str) -> None:
        if knowledge.secrets_shown(self.log.state, self.log.header.seat, move):
            self._last_move = str(move)
        else:
            super().record(move)
