"""All of a server's games: opening them from the folder, and starting new ones."""

import asyncio
import os
import time
from functools import lru_cache

from msgspec.structs import replace

from springtide._util.seeds import seed_or_random
from springtide.ai.match import first_log
from springtide.ai.real_table import before_the_end, known_seat
from springtide.engine.components import standard_components
from springtide.engine.game import Game
from springtide.engine.state import CHANCE, State
from springtide.errors import LogError
from springtide.games.registry import configure, is_first_game, title_of
from springtide.log import Log
from springtide.web import limits, record
from springtide.web.folder import Entry, Folder
from springtide.web.live_game import LiveGame, open_match
from springtide.web.messages import Listed, NewGame, Opened, PlayOn, Sitting
from springtide.web.real_table import RealTable
from springtide.web.refusals import FullError, RequestError, StaleError, without_advice
from springtide.web.reviews import Reviews
from springtide.web.searches import Searches
from springtide.web.seating import House
from springtide.web.sheets import Setting
from springtide.web.stored_game import StoredGame, listed, row_of

_PAGE_SIZE = 30


class GameStore:
    def __init__(self, folder: Folder, house: House) -> None:
        self.house = house
        self.folder = folder
        self.reviews = Reviews()
        self.searches = Searches()
        self._live_games: dict[str, LiveGame] = {}
        self._opening = asyncio.Lock()
        self._is_closed = False

    async def game(self, id: str) -> StoredGame:
        """A live game is opened when it is first asked for, as after a restart."""
        if (live := self._live_game(id)) is not None:
            return live
        stored = await asyncio.to_thread(self._read, id)
        if stored.entry.kind != "table" or not stored.is_live:
            return stored
        async with self._opening:
            if (live := self._live_game(id)) is not None:
                return live
            return await self._open(await asyncio.to_thread(self.folder.find, id))

    async def begin(self, wanted: NewGame) -> Opened:
        title = title_of(wanted.game)
        first = title.guide.first_game(title) if wanted.is_guided else None
        game = configure(wanted.game, wanted.options, first.components if first else None)
        return await self._start(self._first_log(game, wanted))

    async def rematch(self, stored: StoredGame, wanted: Sitting) -> Opened:
        """A new deal of the same game. After a guided game it is a full one."""
        game = stored.log.game
        if is_first_game(game):
            game = Game(game.title, game.options, standard_components(game.title))
        return await self._start(self._first_log(game, wanted))

    async def play_on(self, stored: StoredGame, wanted: PlayOn, you: int | None) -> Opened:
        fork = stored.branch(wanted.moves, you)
        if fork.is_finished:
            raise RequestError("The game is over there. Step back to play on.")
        try:
            await asyncio.to_thread(fork.verify)
        except LogError as problem:
            raise RequestError(
                f"This game cannot be played on: {without_advice(problem)}."
            ) from None
        log = self._first_log(fork.game, wanted, fork)
        if wanted.move is not None:
            if log.state.actor == CHANCE:
                raise RequestError("A draw is due there, and cannot be chosen.")
            log.play(wanted.move)
        return await self._start(log)

    async def reopen(self, stored: StoredGame) -> str:
        """Take back the end of a game at a real table, which may have been entered wrongly."""
        if not (stored.is_real_table and stored.log.is_finished):
            raise RequestError("That is only for a finished game at a real table.")
        async with self._opening:
            if not await asyncio.to_thread(stored.entry.is_current):
                raise StaleError("The game has moved on since then, so nothing was changed.")
            await asyncio.to_thread(self.folder.require_room)
            fork = stored.fork(before_the_end(stored.log))
            return (await self._open(stored.entry.taken_back(), fork)).at

    async def play_from(self, setting: Setting, wanted: Sitting) -> Opened:
        if wanted.is_real_table and wanted.known_to != setting.known_to:
            raise RequestError("That position is known only as the seat that set it up sees it.")
        start = setting.position(seed_or_random(None))
        return await self._start(self._first_log(setting.game, wanted, start))

    def _first_log(self, game: Game, wanted: Sitting, start: State | Log | None = None) -> Log:
        players = self.house.recorded(game, wanted)
        is_manual = wanted.is_real_table
        seat = known_seat(game, players, wanted.known_to) if is_manual else None
        return first_log(game, players, seed_or_random(None), start, is_manual=is_manual, seat=seat)

    def listing(self, skip: int, *, is_away: bool) -> tuple[list[Listed], bool]:
        """Some of the games, newest first, and whether there are more. This waits for the disk."""
        dated = [one for one in self.folder.newest_first() if one[0].is_away == is_away][skip:]
        rows = [replace(self._row(*one), is_away=is_away) for one in dated[:_PAGE_SIZE]]
        return rows, len(dated) > _PAGE_SIZE

    def results(self) -> list[record.Result]:
        """Of the finished games, oldest first. This waits for the disk."""
        closed = [one for one in reversed(self.folder.newest_first()) if not self._is_open(one[0])]
        found = (record.result_of(entry, file.st_mtime, file.st_size) for entry, file in closed)
        return [result for result in found if result is not None]

    def _is_open(self, entry: Entry) -> bool:
        live = self._live_games.get(entry.id)
        return live is not None and live.is_live and not live.is_closed

    async def close(self) -> None:
        self._is_closed = True
        for live in self._live_games.values():
            live.close()
        self.searches.close()
        await self.reviews.close()

    def _row(self, entry: Entry, file: os.stat_result) -> Listed:
        """An open game's file is locked, which on an SMB share bars reading it again."""
        live = self._live_games.get(entry.id)
        if live is not None and not live.is_closed:
            return row_of(live, file.st_mtime)
        return listed(entry, file.st_mtime, file.st_size)

    def _live_game(self, id: str) -> LiveGame | None:
        live = self._live_games.get(id)
        if live is None or live.is_closed:
            return None
        live.last_used = time.monotonic()
        return live

    def _read(self, id: str) -> StoredGame:
        entry = self.folder.find(id)
        file = entry.path.stat()
        return _stored_game(entry, file.st_mtime_ns, file.st_size)

    async def _start(self, log: Log) -> Opened:
        async with self._opening:
            live = await self._open(await asyncio.to_thread(self.folder.new_table), log)
        return Opened(live.entry.id, live.keys)

    async def _open(self, entry: Entry, fresh: Log | None = None) -> LiveGame:
        self._make_room()
        match = await asyncio.to_thread(open_match, entry, self.house, fresh)
        kind = RealTable if match.log.header.chance == "manual" else LiveGame
        live = kind(entry, match, self.folder, self.house, self.searches)
        self._live_games[entry.id] = live
        await live.make_draws()
        return live

    def _make_room(self) -> None:
        if self._is_closed:
            raise FullError("The server is stopping.")
        idle_since = time.monotonic() - limits.IDLE_SECONDS
        for id, live in list(self._live_games.items()):
            if live.is_closed or not live.is_live or live.last_used < idle_since:
                self._live_games.pop(id).close()
        if len(self._live_games) >= limits.MAX_OPEN_GAMES:
            raise FullError(
                f"The limit of {limits.MAX_OPEN_GAMES} open games has been reached. Finish or end"
                f" one, or leave one alone for {limits.IDLE_SECONDS // 60} minutes."
            )


@lru_cache(maxsize=16)
def _stored_game(entry: Entry, changed: int, size: int) -> StoredGame:
    """Stepping through a game does not read its file each time."""
    return StoredGame(entry, entry.read())
