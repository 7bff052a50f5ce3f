"""The header of a transcript: which game it tells, and who played."""

import difflib
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec import inspect
from msgspec.structs import replace

from springtide._util.arguments import checked_seed, shown, whole_number
from springtide._util.schema import convert
from springtide._util.seeds import seed_or_random
from springtide.engine.components import standard_components
from springtide.engine.game import Game
from springtide.engine.move import plain_words
from springtide.engine.overrides import as_data
from springtide.engine.state import State
from springtide.engine.title import Title
from springtide.errors import LogError
from springtide.games.registry import game_ids, title_of
from springtide.log import transcript_values as values
from springtide.log.limits import MAX_MOVES
from springtide.log.records import (
    HIDDEN,
    Chance,
    Header,
    Seating,
    header_for,
    position_in,
    require_format,
)
from springtide.log.transcript_lines import Line, key_of

REMARKS = (
    *("title", "date", "place", "note", "notes"),
    *("result", "results", "winner", "winners", "score", "scores", "finalscore", "finalscores"),
)

_SETTINGS = (
    *("game", "seats", "seed", "draws", "revision", "format", "component", "earlier"),
    *("knownto", "shownattheend"),
)
_LINES_BEFORE_THE_GAME = 50
_NAME_AND_VALUE = r"([^:\uff1a=]{1,100})[:\uff1a=]\s*(.*)"
_LONGEST_TITLE = 200
_FILLERS = ("the", "is", "was", "are", "were", "number", "of", "option", "options")


def name_and_value(line: Line) -> tuple[str, str]:
    """`Name: value` or `Name = value` as the name's key, which is empty if there is none."""
    parts = re.fullmatch(_NAME_AND_VALUE, line.text)
    return (key_of(parts[1]), parts[2]) if parts else ("", line.text)


def find_game(path: Path, lines: Sequence[Line]) -> tuple[Line, Title]:
    """The `Game` line. A title may start with `Game:` too, so a known game comes first."""
    with_text = [line for line in lines if line.text][:_LINES_BEFORE_THE_GAME]
    pairs = ((line, *name_and_value(line)) for line in with_text)
    named = [(line, value[:100]) for line, key, value in pairs if key == "game"]
    if not named:
        raise LogError(
            f"{path}: it is not a transcript, which starts with a line such as"
            f" 'Game: {game_ids()[0]}'"
        )
    for line, name in named:
        if (title := _title_called(name)) is not None:
            return line, title
    line, name = named[0]
    line.require_text()
    with line.blamed():
        return line, title_of(name)


def _title_called(name: str) -> Title | None:
    """By its id or by the name on its box, whatever the punctuation."""

    def letters(text: str) -> str:
        return re.sub(r"[^\w\udc80-\udcff]", "", key_of(text))

    by_id = (title_of(game) for game in game_ids() if letters(game) == letters(name))
    by_name = (one for one in map(title_of, game_ids()) if letters(one.name) == letters(name))
    return next(by_id, None) or next(by_name, None)


class HeaderLines:
    """Gathers the header's lines, and then makes the game and the log's header from them."""

    def __init__(self, game_line: Line, title: Title) -> None:
        options = inspect.type_info(title.options)
        assert isinstance(options, inspect.StructType)
        self._title = title
        self._options = {key_of(field.name): field for field in options.fields}
        self.keys = [*_SETTINGS, *self._options]
        self._given = {"game": game_line}
        """The value of each header line, by its key."""
        self._changes: list[Line] = []
        self._seatings: list[Line] = []

    def take(self, line: Line) -> bool:
        """Whether it is a header line, which is then kept."""
        key, text = name_and_value(line)
        # `Start: 7 pm` is a title.
        is_position = key == "start" and text.startswith(("{", HIDDEN))
        if key not in self.keys and not is_position:
            return False
        line.require_text()
        if key in self._given:
            raise line.refusal(f"{key!r} was already given on line {self._given[key].number}")
        if key == "component":
            self._changes.append(line._replace(text=text))
        elif key == "earlier":
            self._seatings.append(line._replace(text=text))
        else:
            self._given[key] = line._replace(text=text)
        return True

    def require_title(self, line: Line) -> None:
        """Any text may stand above the `Game` line, but not what was meant as a header line."""
        key, stated = name_and_value(line)
        meant = [known for known in self.keys if known != "game"]
        if close := difflib.get_close_matches(key, meant, n=1, cutoff=0.8):
            raise line.refusal(f"there is no header called {key!r}. Did you mean {close[0]!r}?")
        if key in REMARKS:
            return
        for name, field in self._options.items():
            if key and key_of(stated) in map(key_of, values.option_words(field.type)):
                raise line.refusal(f"there is no header called {key!r}. Did you mean {name!r}?")
        text = line.text[:_LONGEST_TITLE]
        words = re.findall(r"\w+", " ".join(plain_words(text)))
        words = [word for word in words if word not in _FILLERS]
        for cut in range(1, len(words)):
            start, end = "".join(words[:cut]), "".join(words[cut:])
            for name, value in ((start, end), (end, start)):
                if name in meant and self._could_be_value(name, value, text):
                    raise line.refusal(
                        f"{shown(line.text)} looks like a header line; write it as"
                        f" '{name.capitalize()}: VALUE', or start a comment with #"
                    )

    def _could_be_value(self, key: str, value: str, text: str) -> bool:
        """As in `Edition retail`, `3 players` or `Players - Ann, Bob`."""
        words = ["manual", "true", "false", "yes", "no", "on", "off", "with"]
        if key in self._options:
            words += map(key_of, values.option_words(self._options[key].type))
        is_list = key_of(text).startswith(key) and re.search(
            r"[,=\t]| [-\u2013\u2014&] | and ", text
        )
        return bool(is_list or re.fullmatch(f"\\d+|(?:{'|'.join(words)})+", value))

    def revision_note(self, game: Game) -> str:
        written = self._given.get("revision")
        if written is None or written.text == str(game.revision):
            return ""
        return (
            f" It was written under revision {shown(written.text)} of the rules, and this is"
            f" revision {game.revision}; only the game's log is sure to open."
        )

    def header(self) -> tuple[Header, Game]:
        given = self._given
        if "format" in given:
            with given["format"].blamed():
                require_format(values.whole_number(given["format"].text))
        game, players = self._game_and_players()
        seed: int | None = None
        if "seed" in given:
            with given["seed"].blamed():
                seed = checked_seed(values.whole_number(given["seed"].text))
        seat = self._known_to(game, players)
        chance: Chance = "seeded" if seat is None else "manual"
        if "draws" in given and key_of(given["draws"].text) != chance:
            if key_of(given["draws"].text) != "manual" or game.has_secrets:
                raise given["draws"].refusal(
                    "the draws are 'seeded' or 'manual'; with secrets they are 'manual' just if a"
                    f" line such as 'Known to: {game.seat_names[0]}' says who typed them"
                )
            chance = "manual"
        start = self._start(game, seat)
        header = header_for(game, players, seed_or_random(seed), chance, start, seat)
        return replace(header, earlier=self._earlier(game)), game

    @property
    def shown(self) -> list[str]:
        """What the other seats showed at the end, in one seat's transcript."""
        line = self._given.get("shownattheend")
        return [] if line is None else re.findall(r"[^\s,;.]+", line.text)

    def _known_to(self, game: Game, players: Sequence[str]) -> int | None:
        if (line := self._given.get("knownto")) is None:
            return None
        for names in (game.seat_names, players):
            seats = [seat for seat, name in enumerate(names) if key_of(name) == key_of(line.text)]
            if len(seats) == 1:
                return seats[0] if game.has_secrets else None
        raise line.refusal(f"it must name one of the seats: {', '.join(game.seat_names)}")

    def _start(self, game: Game, seat: int | None) -> State | None:
        if (line := self._given.get("start")) is None:
            return None
        if line.text.startswith(HIDDEN):
            raise line.refusal(
                "the position was left out, to keep the secrets of a game in progress; export the"
                " game again when it is over, or with its secrets"
            )
        with line.blamed():
            return position_in(game, values.json_value(line.text), seat)

    def _earlier(self, game: Game) -> tuple[Seating, ...]:
        """`Earlier: to move 30: Ann, Bob` tells who sat before the players were changed."""
        seatings: list[Seating] = []
        for line in self._seatings:
            if not (parts := re.fullmatch(r"(?i)to\s*move\s*(\d{1,9})\s*:(.*)", line.text)):
                raise line.refusal("earlier players are given as 'Earlier: to move 30: Ann, Bob'")
            with line.blamed():
                first = seatings[-1].moves + 1 if seatings else 1
                moves = whole_number("their last move", int(parts[1]), first, MAX_MOVES)
                names = values.names_between_commas(parts[2])
            if len(names) != game.players:
                raise line.refusal(f"it names {len(names)} players for {game.players} seats")
            seatings.append(Seating(moves, names))
        return tuple(seatings)

    def _game_and_players(self) -> tuple[Game, tuple[str, ...]]:
        self._find_names_among_players()
        components, seats = self._components(), self._given.get("seats")
        if seats is None:
            game = self._game(components)
            return game, ("human",) * game.players
        # Where the number of seats is stated, it can show that an `and` is part of a name.
        is_export = "format" in self._given
        if is_export or ("players" in self._given and re.search(r"[^,] and |\S[&+/]", seats.text)):
            with suppress(LogError):
                game, names = self._game(components), values.names_between_commas(seats.text)
                if game.players == len(names):
                    return game, names
        with seats.blamed():
            names = values.typed_names(seats.text)
        if len(names) == 1:
            raise seats.refusal(
                f"{shown(seats.text)} is one name; put commas between the players' names, or give"
                " their number in digits"
            )
        game = self._game_for(len(names), components)
        if len(names) != game.players:
            raise seats.refusal(f"it names {len(names)} players for {game.players} seats")
        _require_seat_order(seats, names, game)
        return game, names

    def _find_names_among_players(self) -> None:
        """`Players: Ann, Bob` and `Players: 2 (Ann, Bob)` are what a person would write."""
        line = self._given.get("players")
        if line is None or line.text.isdecimal() or "seats" in self._given:
            return
        if both := re.fullmatch(
            r"(\d+)(?:\s*players)?\s*(?:\((.*)\)|[:\-\u2013] (.*))?", line.text
        ):
            self._given["players"] = line._replace(text=both[1])
            if names := both[2] or both[3]:
                self._given["seats"] = line._replace(text=names)
        else:
            self._given["seats"] = self._given.pop("players")

    def _game_for(self, seats: int, components: Any) -> Game:
        if "players" in self._given:
            return self._game(components)
        # Another option may settle the number of seats, and then `players` stays unset.
        with suppress(LogError):
            if (game := self._game(components)).players == seats:
                return game
        return self._game(components, players=seats)

    def _game(self, components: Any, **options: object) -> Game:
        lines: dict[str, Line] = {}
        for key, field in self._options.items():
            if (line := self._given.get(key)) is not None:
                with line.blamed():
                    options[field.encode_name] = values.option_value(line.text, field.type)
                lines[field.encode_name] = line
        try:
            chosen = convert(options, self._title.options, "options", LogError, typed=True)
        except LogError as problem:
            named = (line for key, line in lines.items() if f"options: {key}" in str(problem))
            culprit = next(named, self._given.get("seats", self._given["game"]))
            raise culprit.refusal(str(problem)) from None
        with self._given["game"].blamed():
            return Game(self._title, chosen, components)

    def _components(self) -> Any:
        standard = standard_components(self._title)
        if not self._changes:
            return standard
        data = as_data(standard)
        for line in self._changes:
            with line.blamed():
                data = values.changed(data, line.text)
        with self._changes[0].blamed():
            return convert(data, self._title.components, "the components", LogError)


def _require_seat_order(line: Line, names: Sequence[str], game: Game) -> None:
    """`Ann (Blue), Bob (Red)` would otherwise give each the other's seat."""
    for name, seat in zip(names, game.seat_names, strict=True):
        for other in game.seat_names:
            if other != seat and key_of(name).endswith(f"({key_of(other)})"):
                order = ", ".join(game.seat_names)
                raise line.refusal(f"{shown(name)} is in {seat}'s place; list them as {order}")
