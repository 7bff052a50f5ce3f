"""What a game tells someone who is learning it: its rules in brief, its things, and lessons."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache
from typing import TYPE_CHECKING, Any

from msgspec import Struct, convert
from msgspec.structs import asdict

if TYPE_CHECKING:
    from springtide.engine.game import Game
    from springtide.engine.title import Title


class Entry(Struct, frozen=True):
    section: str
    title: str
    text: str


class _Text(Struct, frozen=True):
    title: str
    text: str
    topics: tuple[str, ...] = ()
    options: dict[str, Any] = {}
    """It holds only in a game that has these."""

    def holds_in(self, game: Game) -> bool:
        return all(getattr(game.options, name) == value for name, value in self.options.items())

    def entry(self, section: str, game: Game) -> Entry:
        return Entry(section, self.title, self.text.format_map(asdict(game.components)))


class FirstGame(Struct, frozen=True):
    """The changes that keep a guided game short."""

    components: dict[str, Any]
    note: str


class _Book(Struct, frozen=True):
    first_game: FirstGame | None = None
    rules: tuple[_Text, ...] = ()
    lessons: tuple[_Text, ...] = ()
    factions: dict[str, _Text] = {}


@cache
def _book(title: Title) -> _Book:
    import tomllib  # slow to import

    path = title.folder / "guide.toml"
    return convert(tomllib.loads(path.read_text("utf-8")), _Book) if path.exists() else _Book()


class Guide:
    """It reads the `guide.toml` beside a game's components, if there is one."""

    def topic(self, view: Any) -> str:
        """The kind of decision that is pending, as the lessons name it."""
        step = getattr(view.agenda, "step", None)
        return "" if step is None else str(step.__struct_config__.tag)

    def faction(self, game: Game, seat: int) -> str | None:
        """The key of the seat's own guide."""
        return None

    def things(self, game: Game) -> Iterable[Entry]:
        """Every card, plan and power that the story can name."""
        return ()

    def first_game(self, title: Title) -> FirstGame | None:
        return _book(title).first_game

    def lessons(self, game: Game, view: Any) -> list[Entry]:
        """For the pending decision, in the order in which to learn them."""
        topic, lessons = self.topic(view), _book(game.title).lessons
        return [lesson.entry("Decisions", game) for lesson in lessons if topic in lesson.topics]

    def briefing(self, game: Game, seat: int) -> list[Entry]:
        """What to read before the first move."""
        book = _book(game.title)
        own = book.factions.get(self.faction(game, seat) or "")
        rules = [text for text in book.rules if text.holds_in(game)]
        return [text.entry("The game", game) for text in (*rules[:2], own) if text]

    def entries(self, game: Game) -> Iterator[Entry]:
        book = _book(game.title)
        yield from (text.entry("The game", game) for text in book.rules if text.holds_in(game))
        yield from (text.entry("Factions", game) for text in book.factions.values())
        yield from (text.entry("Decisions", game) for text in book.lessons)
        yield from self.things(game)
