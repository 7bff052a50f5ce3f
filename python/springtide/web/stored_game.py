"""A game that can be looked at, and who may see how much of it."""

import hmac
from functools import cached_property, lru_cache

from springtide._util.arguments import printable
from springtide._util.files import read_bytes
from springtide._util.seeds import derive, seed_or_random
from springtide.ai.seating import people
from springtide.engine.structs import Event
from springtide.errors import LogError
from springtide.games.registry import is_first_game
from springtide.log import Header, Log, Record, read_log
from springtide.log.limits import MAX_LOG_BYTES
from springtide.log.records import line_of
from springtide.web import story
from springtide.web.folder import Entry
from springtide.web.limits import MAX_FILES
from springtide.web.messages import Listed, Position, SeatSnapshot
from springtide.web.refusals import ForbiddenError, MissingError, RequestError


class StoredGame:
    """Every answer that holds part of a log is made here, for a visitor who has a seat or none."""

    def __init__(self, entry: Entry, log: Log) -> None:
        self.show(entry, log)

    def show(self, entry: Entry, log: Log) -> None:
        self.entry = entry
        self.log = log
        self.announced: dict[int, str] = {}
        """The plans that bots have told the table, by the move that came next."""
        self._stories: dict[int | None, story.Story] = {}

    @property
    def people(self) -> tuple[int, ...]:
        return people(self.log.header)

    @property
    def is_real_table(self) -> bool:
        return self.log.header.chance == "manual"

    @property
    def key_holders(self) -> tuple[int, ...]:
        """The seats that have a link. At a real table one person enters everything."""
        if not self.is_real_table:
            return self.people
        known_to = self.log.header.seat
        return (next(iter(self.people), 0) if known_to is None else known_to,)

    @property
    def is_live(self) -> bool:
        return self.entry.may_go_on and not self.log.is_finished

    @property
    def is_sealed(self) -> bool:
        """Whether a person is still playing who could learn a hidden card from the record."""
        may_have_people = bool(self.people) or self.entry.was_taken_over
        return self.log.game.has_secrets and may_have_people and self.is_live

    @property
    def at(self) -> str:
        """Names the present position. A take-back never leads to a name that was used before."""
        return f"{self.entry.revision}.{len(self.log)}"

    @property
    def version(self) -> str:
        return self.at

    @cached_property
    def first_header(self) -> Header:
        """From before any take-back. The present file is not read again, as it may be locked."""
        if self.entry.first == self.entry.path:
            return self.log.header
        return read_log(self.entry.first, moves=0).header

    @cached_property
    def keys(self) -> dict[int, str]:
        """The secret of each person's link. It comes from the first seed, so it needs no store."""
        if self.entry.kind != "table":
            return {}
        seed = int(self.first_header.seed)
        return {
            seat: f"{derive(seed, 'link', self.entry.id, seat):032x}" for seat in self.key_holders
        }

    def seat_of(self, key: str | None) -> int | None:
        if key is None:
            return None
        for seat, own in self.keys.items():
            if hmac.compare_digest(own.encode(), key.encode(errors="replace")):
                return seat
        raise ForbiddenError("That is not the link of a seat in this game. Is a part missing?")

    def viewer(self, view: str, you: int | None) -> int | None:
        """The seat whose knowledge a request is to be answered from, if it may be."""
        if view == "own":
            viewer = None if self.is_real_table else you
        elif view == "all":
            viewer = None
        elif view.isdecimal() and len(view) < 4:
            viewer = int(view)
        else:
            raise RequestError("A view is a seat's number, own or all.")
        viewer = self.log.viewer(viewer)
        self.require_view(you, viewer)
        return viewer

    def snapshot(self, you: int | None, viewer: int | None, since: str = "") -> SeatSnapshot:
        """`since` is a position up to which the page already has the steps."""
        self.require_view(you, viewer)
        if viewer not in self._stories:
            self._stories[viewer] = story.Story(self.log, viewer, self.announced)
        steps = self._stories[viewer].steps()
        names = [f"{self.entry.revision}.{step.n}" for step in steps]
        game = self.log.game
        return SeatSnapshot(
            game=game.id,
            title=game.title.name,
            seats=story.seats(self.log),
            has_secrets=game.has_secrets,
            is_live=False,
            is_sealed=self.is_sealed,
            is_continued=False,
            you=you,
            viewer=viewer,
            at=self.at,
            version=self.version,
            steps=steps[names.index(since) + 1 :] if since in names else steps,
            follows_on=since in names,
            can_stop=game.title.has_auto_pass,
            is_guided=is_first_game(game),
            can_set_up=game.title.editor is not None,
            is_real_table=self.is_real_table,
            known_to=self.log.header.seat,
        )

    def position(self, n: int, you: int | None, viewer: int | None) -> Position:
        self.require_view(you, viewer)
        if not 0 <= n <= len(self.log):
            raise MissingError(f"This game has {len(self.log)} moves, not {n}.")
        with self.log.blaming_forgery():
            return story.position(self.log, n, viewer)

    def download(self, you: int | None) -> bytes:
        """While the game is live its seed tells the coming draws, so the copy has another."""
        if not self.is_live:
            return read_bytes(self.entry.path, MAX_LOG_BYTES, LogError)
        copy, lines, check = self.branch(len(self.log), you), [], ""
        entries: list[Header | Record[Event]] = [copy.header, *copy.records]
        for entry in entries:
            line, check = line_of(entry, check)
            lines.append(line + b"\n")
        return b"".join(lines)

    def branch(self, moves: int, you: int | None = None) -> Log:
        """The first moves, for use away from this table. One seat's log hides nothing from it."""
        if self.is_sealed and (you is None or you != self.log.header.seat):
            raise ForbiddenError(
                "This game is still being played, and its record would show hidden cards."
                " It opens once the game is over or ended."
            )
        return self.fork(moves)

    def fork(self, moves: int) -> Log:
        """With a new seed, so that neither game tells what the other will draw."""
        if moves > len(self.log):
            raise MissingError(f"This game has {len(self.log)} moves, not {moves}.")
        return self.log.fork(moves, seed=seed_or_random(None))

    def require_view(self, you: int | None, viewer: int | None) -> None:
        if viewer is not None:
            self.log.game.seat(viewer)
        if self.is_sealed and (you is None or viewer != you):
            other_way = "upload it" if self.entry.kind == "other" else "use your seat's link"
            raise ForbiddenError(
                f"This game is not over, and has hidden cards. To open it, {other_way}."
            )


@lru_cache(maxsize=MAX_FILES)
def listed(entry: Entry, changed: float, size: int) -> Listed:
    """The row of a game that is not open, whose file is read again only when it changes."""
    try:
        return row_of(StoredGame(entry, entry.read()), changed)
    except LogError:
        name = printable(entry.path.name)
        return Listed(id=entry.id, name=name, changed=changed, is_damaged=True)


def row_of(stored: StoredGame, changed: float) -> Listed:
    """A game's row in the lobby, which holds only what anyone may know."""
    entry, log = stored.entry, stored.log
    return Listed(
        id=entry.id,
        name=printable(entry.path.name),
        changed=changed,
        title=log.game.title.name,
        seats=log.game.seat_names,
        players=tuple(player[:40] for player in log.header.players),
        moves=len(log),
        is_live=stored.is_live and entry.kind == "table",
        is_sealed=stored.is_sealed,
        outcome=story.outcome(log.state),
    )
