"""All of a server's games: opening them from the folder, and starting new ones."""

import asyncio
import time
from functools import lru_cache

from msgspec.structs import replace

from springtide._util.seeds import seed_or_random
from springtide.engine.state import CHANCE
from springtide.errors import LogError
from springtide.games.registry import configure
from springtide.log import Log, Record
from springtide.log.records import header_for
from springtide.web import limits, seating
from springtide.web.folder import Entry, Folder
from springtide.web.messages import Listed, NewGame, Opened, PlayOn
from springtide.web.refusals import FullError, RequestError, without_advice
from springtide.web.reviews import Reviews
from springtide.web.saved import Saved, listed
from springtide.web.searches import Searches
from springtide.web.table import Table, open_match

_PAGE = 30


class Hall:
    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self.reviews = Reviews()
        self._searches = Searches()
        self._tables: dict[str, Table] = {}
        self._opening = asyncio.Lock()
        self._is_closed = False

    async def game(self, id: str) -> Saved:
        """A live table is opened when it is first asked for, as after a restart."""
        if (table := self._table(id)) is not None:
            return table
        saved = await asyncio.to_thread(self._read, id)
        if saved.entry.kind != "table" or not saved.is_live:
            return saved
        async with self._opening:
            if (table := self._table(id)) is not None:
                return table
            return await self._open(await asyncio.to_thread(self.folder.find, id))

    async def begin(self, wanted: NewGame) -> Opened:
        game = configure(wanted.game, wanted.options, None)
        players = seating.recorded(game, wanted.seats, wanted.think)
        return await self._start(Log(header_for(game, players, seed_or_random(None)), game, []))

    async def play_on(self, saved: Saved, wanted: PlayOn) -> Opened:
        fork = saved.branch(wanted.moves)
        players = seating.recorded(fork.game, wanted.seats, wanted.think)
        fork.header = replace(fork.header, players=players, chance="seeded")
        if fork.is_finished:
            raise RequestError("The game is over there. Step back to play on.")
        try:
            await asyncio.to_thread(fork.verify)
        except LogError as problem:
            raise RequestError(
                f"This game cannot be played on: {without_advice(problem)}."
            ) from None
        if wanted.move is not None:
            state = fork.state_at(len(fork))
            if state.actor is None or state.actor == CHANCE:
                raise RequestError("A draw is due there, and cannot be chosen.")
            actor, events = state.actor, tuple(state.apply(wanted.move))
            notation = str(fork.game.move(wanted.move))
            fork.records.append(Record(len(fork) + 1, actor, notation, events))
        return await self._start(fork)

    def listing(self, skip: int) -> tuple[list[Listed], bool]:
        """Some of the games, newest first, and whether there are more. This waits for the disk."""
        dated = self.folder.newest_first()[skip:]
        rows = [listed(entry, file.st_mtime, file.st_size) for entry, file in dated[:_PAGE]]
        return rows, len(dated) > _PAGE

    async def close(self) -> None:
        self._is_closed = True
        for table in self._tables.values():
            table.close()
        self._searches.close()
        await self.reviews.close()

    def _table(self, id: str) -> Table | None:
        table = self._tables.get(id)
        if table is None or table.is_closed:
            return None
        table.last_used = time.monotonic()
        return table

    def _read(self, id: str) -> Saved:
        entry = self.folder.find(id)
        file = entry.path.stat()
        return _saved(entry, file.st_mtime_ns, file.st_size)

    async def _start(self, log: Log) -> Opened:
        async with self._opening:
            table = await self._open(await asyncio.to_thread(self.folder.new_table), log)
        return Opened(table.entry.id, table.keys)

    async def _open(self, entry: Entry, fresh: Log | None = None) -> Table:
        self._make_room()
        match = await asyncio.to_thread(open_match, entry, fresh)
        table = self._tables[entry.id] = Table(entry, match, self.folder, self._searches)
        await table.make_draws()
        return table

    def _make_room(self) -> None:
        if self._is_closed:
            raise FullError("The server is stopping.")
        idle_since = time.monotonic() - limits.IDLE_SECONDS
        for id, table in list(self._tables.items()):
            if table.is_closed or not table.is_live or table.last_used < idle_since:
                self._tables.pop(id).close()
        if len(self._tables) >= limits.MAX_OPEN_TABLES:
            raise FullError(
                f"The limit of {limits.MAX_OPEN_TABLES} open games has been reached. Finish or end"
                f" one, or leave one alone for {limits.IDLE_SECONDS // 60} minutes."
            )


@lru_cache(maxsize=16)
def _saved(entry: Entry, changed: int, size: int) -> Saved:
    """Stepping through a game does not read its file each time."""
    return Saved(entry, entry.read())
