"""A game that is being played: its people's moves, its AI seats, and take-backs."""

import asyncio
import logging
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Literal

from msgspec.structs import replace

from springtide.ai import Expert
from springtide.ai.match import Match
from springtide.ai.specs import HOUSE
from springtide.ai.take_back import last_real_decision
from springtide.engine.move import Move
from springtide.engine.state import CHANCE, State
from springtide.errors import LogError, SpringtideError
from springtide.log import Log, read_log
from springtide.web import limits, seating, turns
from springtide.web.explanations import Candidate, advice
from springtide.web.folder import Entry, Folder
from springtide.web.messages import Proposal, Proposed, SeatSnapshot, Turn, Vote
from springtide.web.refusals import ForbiddenError, RequestError, StaleError
from springtide.web.searches import Searches
from springtide.web.stored_game import StoredGame
from springtide.web.thinking import ThinkingTime

# Where there are secrets, a level that looks one move ahead answers no sooner than this.
_EVEN_SECONDS = 0.02

_logger = logging.getLogger(__name__)


def open_match(entry: Entry, house: seating.House, fresh: Log | None = None) -> Match:
    """Lock and verify a game's file, first writing it if it is new. This waits for the disk."""
    if fresh is not None:
        fresh.save(entry.path)
    names = read_log(entry.path, moves=0).header.players
    return Match.reopen(entry.path, [house.seated(name) for name in names])


class LiveGame(StoredGame):
    """Only the event loop uses it. A move is on the disk before it is acknowledged."""

    def __init__(
        self, entry: Entry, match: Match, folder: Folder, house: seating.House, searches: Searches
    ) -> None:
        super().__init__(entry, match.log)
        self.match = match
        self.folder = folder
        self._house = house
        self._searches = searches
        self._is_continued = self.first_header.parent is not None
        self.lock = asyncio.Lock()
        self._changed = asyncio.Event()
        self._driver: asyncio.Task[None] | None = None
        self._hint: tuple[str, asyncio.Task[list[Candidate]]] | None = None
        self._asked: tuple[str, Turn] | None = None
        self._thinking = ThinkingTime()
        self._proposal: Proposal | None = None
        self.stoppers: set[int] = set()
        self._watched_until = 0.0
        self._awaited_until = 0.0
        self.is_closed = False
        self.failure: Exception | None = None
        self.last_used = time.monotonic()

    @property
    def version(self) -> str:
        proposal = self._proposal
        return f"{self.at}/{proposal.number}/{len(proposal.agreed)}" if proposal else self.at

    @property
    def typists(self) -> tuple[int, ...]:
        """The actors whose moves come in requests."""
        return self.people

    async def make_draws(self) -> None:
        """Those of the setting up, or those that a kill cut short."""
        async with self.lock:
            with self.writing():
                while self.is_live and self.log.state.actor == CHANCE:
                    self.match.record(self.match.next_move())
                await asyncio.to_thread(self.match.sync)

    def attend(self, seat: int | None, stops: bool) -> None:
        """Someone is watching, so play goes on. With `stops`, no window is passed for the seat."""
        if seat is not None:
            (self.stoppers.add if stops else self.stoppers.discard)(seat)
        self._watched_until = time.monotonic() + limits.WATCHED_SECONDS
        self._drive()

    async def wait(self, version: str, seconds: float) -> None:
        """Until the game is no longer at this version, or the time is up."""
        if version == self.version and not self.is_closed:
            self._awaited_until = time.monotonic() + seconds
            self._drive()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._changed.wait(), seconds)
        if self.failure is not None:
            raise LogError(f"{self.entry.path}: play stopped: {self.failure}")

    def snapshot(self, you: int | None, viewer: int | None, since: str = "") -> SeatSnapshot:
        is_asked = self.is_asked(you) and self.is_live and self.waits()
        return replace(
            super().snapshot(you, viewer, since),
            is_live=self.is_live,
            is_continued=self._is_continued,
            turn=self._turn(viewer if self.is_real_table else you) if is_asked else None,
            proposal=self._proposal,
        )

    def _turn(self, viewer: int | None) -> Turn:
        """Only one link is asked at a time, so one turn is kept."""
        if self._asked is None or self._asked[0] != self.at:
            self._asked = self.at, turns.turn(self.log.state, viewer)
        return self._asked[1]

    async def move(self, seat: int, at: str, notation: str) -> str:
        async with self.lock:
            state = self.require_turn(seat, at)
            state.supposing(notation, self.log.header.seat)  # which says why a move is illegal
            await self.play(state.game.move(notation))
            return self.at

    async def hint(self, seat: int, at: str) -> list[Candidate]:
        """A position is searched once, however often it is asked about."""
        state = self.require_turn(seat, at)
        if self._hint is None or self._hint[0] != at:
            self._hint = at, asyncio.create_task(self._searches.run(lambda: advice(state)))
        return await asyncio.shield(self._hint[1])

    async def end(self, at: str) -> None:
        """End a game of bots alone. It has no seat's link, so any visitor may."""
        async with self.lock:
            self.require_present(at, exactly=False)
            await self._end()

    async def propose(self, seat: int, proposed: Proposed) -> int | None:
        """The proposal's number, or None if it needed nobody else's agreement and is done."""
        async with self.lock:
            self.require_present(proposed.at, exactly=False)
            moves = len(self.log)
            if proposed.kind != "end":
                moves = self.kept_by(seat, proposed)
            is_alone = all(record.actor == seat for record in self.log.records[moves:])
            agreed = set(self.key_holders) if proposed.kind == "slip" and is_alone else {seat}
            kind: Literal["take-back", "end"] = "end" if proposed.kind == "end" else "take-back"
            self._proposal = Proposal(secrets.randbits(48), kind, seat, moves, agreed)
            await self._count_votes()
            return None if self._proposal is None else self._proposal.number

    async def vote(self, seat: int, vote: Vote) -> None:
        async with self.lock:
            self.require_present(vote.at, exactly=False)
            if self._proposal is None or self._proposal.number != vote.proposal:
                raise StaleError("That request has been withdrawn.")
            if vote.agrees:
                self._proposal.agreed.add(seat)
            else:
                self._proposal = None
            await self._count_votes()

    def close(self) -> None:
        """Let go of the file. Whoever asks next opens the game again from it."""
        self.is_closed = True
        if self._driver is not None:
            self._driver.cancel()
        with suppress(SpringtideError):
            self.match.close()
        self._announce()

    def require_present(self, at: str, *, exactly: bool = True) -> None:
        """Unless `exactly`, only AI seats and draws may have moved since."""
        revision, _, moves = at.partition(".")
        since = self.log.records[int(moves) :] if moves.isdecimal() and len(moves) < 9 else None
        is_near = (
            revision == str(self.entry.revision)
            and since is not None
            and not any(self._was_chosen(record.n) for record in since)
        )
        if self.is_closed or not self.is_live or not (at == self.at or (is_near and not exactly)):
            raise StaleError("The game has moved on since then, so nothing was changed.")

    def _was_chosen(self, n: int) -> bool:
        """Whether a person made this move, and not merely let a window go by."""
        record = self.log.records[n - 1]
        if record.actor not in self.typists:
            return False
        return str(self.log.game.title.auto_pass(self.log.state_at(n - 1))) != record.move

    def is_asked(self, seat: int | None) -> bool:
        return seat is not None and seat == self.log.state.actor

    def require_turn(self, seat: int, at: str) -> State:
        self.require_present(at)
        if not self.is_asked(seat):
            raise ForbiddenError("It is not your turn.")
        return self.log.state

    def kept_by(self, seat: int, proposed: Proposed) -> int:
        moves = last_real_decision(self.log, {seat}) if proposed.moves is None else proposed.moves
        if moves is None or moves >= len(self.log):
            raise RequestError("You have nothing to take back.")
        return moves

    async def _count_votes(self) -> None:
        proposal = self._proposal
        try:
            if proposal is not None and proposal.agreed >= set(self.key_holders):
                self._proposal = None
                await (self._end() if proposal.kind == "end" else self._take_back(proposal.moves))
        finally:
            self._announce()

    async def _end(self) -> None:
        """This adds one file at most to each game, so the folder's limit need not hold it back."""
        await self.go_on_in(self.entry.ended(), self.fork(len(self.log)))

    async def _take_back(self, moves: int) -> None:
        await asyncio.to_thread(self.folder.require_room)
        await self.go_on_in(self.entry.taken_back(), self.fork(moves))

    async def go_on_in(self, entry: Entry, fork: Log) -> None:
        with self.writing():
            left, self.match = (
                self.match,
                await asyncio.to_thread(open_match, entry, self._house, fork),
            )
            self.match.last_thought = left.last_thought
            self.show(entry, self.match.log)
            left.close()
        await self.play(None)

    def unasked_move(self) -> Move | str | None:
        """A draw, or a pass for a person who has not asked to be stopped."""
        state = self.log.state
        if state.actor == CHANCE:
            return self.match.next_move()
        if state.actor in self.people and state.actor not in self.stoppers:
            return state.game.title.auto_pass(state)
        return None

    def waits(self) -> bool:
        return self.log.state.actor in self.typists and self.unasked_move() is None

    async def play(self, move: Move | None) -> None:
        """Make a move and all that follows unasked, with no pause in which to see half of it."""
        with self.writing():
            if move is not None:
                if self.log.state.actor in self.typists:
                    self._proposal = None
                elif plan := self.match.announcement(move):
                    self.announced[len(self.log) + 1] = plan
                self.record(move)
            while self.is_live and (unasked := self.unasked_move()) is not None:
                self.record(unasked)
            await asyncio.to_thread(self.match.sync if self.is_live else self._finish)
        self._announce()
        self._drive()

    def record(self, move: Move | str) -> None:
        self.match.record(move)

    def _finish(self) -> None:
        """A bot that fails to hear the end has spoiled nothing."""
        try:
            if self.log.is_finished:
                self.match.sync()
                with suppress(SpringtideError):
                    self.match.brief_all()
        finally:
            self.match.close()

    @contextmanager
    def writing(self) -> Iterator[None]:
        """After a failure, memory may be ahead of the file, which alone is believed."""
        try:
            yield
        except Exception as failure:
            self._fail(failure)
            raise

    def _fail(self, failure: Exception) -> None:
        self.failure = failure
        self.close()

    def _announce(self) -> None:
        changed, self._changed = self._changed, asyncio.Event()
        changed.set()
        self._awaited_until = 0.0  # a page that is still open will ask again

    def _drive(self) -> None:
        is_driven = self._driver is not None and not self._driver.done()
        if not is_driven and self._is_for_the_server():
            self._driver = asyncio.create_task(self._play_ai_seats())

    def _is_for_the_server(self) -> bool:
        return not self.is_closed and self.is_live and not self.waits() and self._has_audience()

    def _has_audience(self) -> bool:
        """Bots stop at a person's turn anyway. Alone, they play only while a page watches."""
        is_watched = time.monotonic() < max(self._watched_until, self._awaited_until)
        return bool(self.typists) or is_watched

    async def _play_ai_seats(self) -> None:
        try:
            while self._is_for_the_server():
                at, seat = self.at, self.log.state.actor
                assert seat is not None
                is_bot = seat not in (CHANCE, *self.people)
                move = await self._think(seat) if is_bot else None
                async with self.lock:
                    if self.at == at and (move is not None or not is_bot):
                        await self.play(move)
        except Exception as failure:
            _logger.error("%s: play stopped: %s", self.entry.path, failure)
            self._fail(failure)

    async def _think(self, seat: int) -> Move | None:
        """A bot's move, or None if nobody wanted it any longer when its turn in the pool came."""
        match = self.match

        def search() -> Move | None:
            return match.next_move() if match is self.match and self._has_audience() else None

        budget = seating.think_time(self.log.header.players[seat])
        if budget:
            budget = self._thinking.share(self.log.state, seat, budget)
            players = list(match.players)
            players[seat] = Expert(time=budget)
            match.players = players
        # An instant reply would show that a hidden hand left no choice, so none is instant.
        is_forced = len(self.log.state.legal_moves()) == 1
        if is_forced and self.log.header.players[seat].startswith(f"{HOUSE}:"):
            budget = match.last_thought[seat]
        even = budget + _EVEN_SECONDS if self.is_sealed else 0
        return await self._searches.run(search, at_least=even, is_bots_only=not self.typists)
