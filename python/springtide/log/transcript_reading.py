"""Reading a transcript as a person typed it, by playing its moves."""

import difflib
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec import inspect

from springtide._util.arguments import checked_seed, shown
from springtide._util.files import FilePath, as_path, read_text
from springtide._util.schema import convert, suggestion
from springtide._util.seeds import seed_or_random
from springtide.engine.components import standard_components
from springtide.engine.game import Game
from springtide.engine.move import plain_words
from springtide.engine.state import CHANCE, State
from springtide.engine.structs import Event
from springtide.engine.title import Title
from springtide.errors import IllegalMoveError, LogError, SpringtideError
from springtide.games.registry import game_ids, title_of
from springtide.log.limits import MAX_LINE_BYTES, MAX_LINES, MAX_MOVES, MAX_TRANSCRIPT_BYTES
from springtide.log.log import Log
from springtide.log.records import Chance, Header, Record, header_for, require_format
from springtide.log.transcript_writing import actor_name, as_data

_SETTINGS = ("game", "seats", "seed", "draws", "revision", "format", "component")
_REMARKS = ("title", "date", "place", "result", "note")
_LINES_BEFORE_THE_GAME = 50
_LONGEST_MOVE = 500
_NEAREST = 6

_STRING = r'"[^"\\]*(?:\\.[^"\\]*)*"?'
_LABELLED = r"([^:\uff1a]{1,100})[:\uff1a]\s*(.*)"
_NUMBERED = r"(\d{1,9})\s*[.)\uff0e\s]\s*(.*)"


class _Line(NamedTuple):
    number: int
    text: str

    def labelled(self) -> tuple[str, str]:
        """`Label: rest` as the label's key and the rest; the key is empty if there is none."""
        parts = re.fullmatch(_LABELLED, self.text)
        return (_key(parts[1]), parts[2]) if parts else ("", self.text)


class _Misread(LogError):
    """A refusal that already names its line."""


def read_transcript(path: FilePath) -> Log:
    """The log of the game that a transcript tells, played by today's rules."""
    file = as_path(path, LogError)
    return _Reader(file).read(read_text(file, MAX_TRANSCRIPT_BYTES, LogError))


def _key(text: str) -> str:
    """What is left of text when case, accents and spacing do not matter."""
    return "".join(plain_words(text))


class _Reader:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._given: dict[str, _Line] = {}
        """The value of each header line, by its key."""
        self._changes: list[_Line] = []

    def read(self, text: str) -> Log:
        lines = self._lines(text)
        start, title = self._find_game(lines)
        self._options = {_key(field.name): field for field in _fields(title)}
        self._keys = [*_SETTINGS, *self._options, *_REMARKS]
        titles = [line for line in lines[:start] if not self._take_header(line, is_above=True)]
        while start < len(lines) and self._take_header(lines[start], is_above=False):
            start += 1
        header, game = self._header(title)
        for line in titles:
            with self._at(line):
                self._require_title(line, game)
        state, records = game.new_state(), list[Record[Event]]()
        for n, line in enumerate(lines[start:], 1):
            with self._at(line):
                records.append(self._play(state, header, n, line))
        return Log(header, game, records)

    @contextmanager
    def _at(self, line: _Line) -> Iterator[None]:
        try:
            yield
        except _Misread:
            raise
        except SpringtideError as problem:
            raise _Misread(f"{self._path}, line {line.number}: {problem}") from None

    def _lines(self, text: str) -> list[_Line]:
        """The lines that hold more than a comment."""
        if text.count("\n") > MAX_LINES:
            raise LogError(f"{self._path}: it has more than the limit of {MAX_LINES:,} lines")
        lines: list[_Line] = []
        for number, line in enumerate(text.split("\n"), 1):
            if len(line) > MAX_LINE_BYTES or len(lines) > MAX_MOVES:
                raise LogError(
                    f"{self._path}, line {number}: it passes the limits of {MAX_LINE_BYTES:,}"
                    f" characters a line and {MAX_MOVES:,} moves"
                )
            if line and (kept := _without_comment(line).strip()).strip("\ufeff\u200b\x1a"):
                lines.append(_Line(number, kept))
        return lines

    def _find_game(self, lines: list[_Line]) -> tuple[int, Title]:
        games = {_key(game): game for game in game_ids()}
        labelled = enumerate(line.labelled() for line in lines[:_LINES_BEFORE_THE_GAME])
        named = [(index, value[:100]) for index, (key, value) in labelled if key == "game"]
        if not named:
            raise LogError(
                f"{self._path}: it is not a transcript, which starts with a line such as"
                f" 'Game: {game_ids()[0]}'"
            )
        index, name = next((one for one in named if _key(one[1]) in games), named[0])
        with self._at(lines[index]):
            return index, title_of(games.get(_key(name), name))

    def _take_header(self, line: _Line, *, is_above: bool) -> bool:
        key, value = line.labelled()
        if key not in self._keys or (is_above and key == "game"):
            return False
        if key == "component":
            self._changes.append(_Line(line.number, value))
        elif key in self._given and key not in _REMARKS:
            with self._at(line):
                raise LogError(f"{key!r} was already given on line {self._given[key].number}")
        else:
            self._given[key] = _Line(line.number, value)
        return True

    def _require_title(self, line: _Line, game: Game) -> None:
        """Any text may stand above the `Game` line, but not what was meant for the game."""
        key, rest = _Line(0, _without_number(line.text)[1]).labelled()
        if game._move_table.parse(rest[:_LONGEST_MOVE]) is not None:
            raise LogError("this move comes before the header; put the 'Game' line first")
        meant = [known for known in self._keys if known != "game" and known not in _REMARKS]
        if close := difflib.get_close_matches(key, meant, n=1, cutoff=0.8):
            raise LogError(f"there is no header called {key!r}. Did you mean {close[0]!r}?")

    def _header(self, title: Title) -> tuple[Header, Game]:
        given = self._given
        if "format" in given:
            with self._at(given["format"]):
                require_format(_whole_number(given["format"].text))
        # `Players: Ann, Bob` is what a person would write, so it stands for `Seats`.
        if "players" in given and "seats" not in given and not given["players"].text.isdecimal():
            given["seats"] = given.pop("players")
        seats = None
        if "seats" in given:
            with self._at(given["seats"]):
                seats = _names(given["seats"].text)
        game = self._game(title, seats)
        seed: int | None = None
        if "seed" in given:
            with self._at(given["seed"]):
                seed = checked_seed(_whole_number(given["seed"].text))
        chance: Chance = "seeded"
        if "draws" in given and _key(given["draws"].text) != "seeded":
            with self._at(given["draws"]):
                if _key(given["draws"].text) != "manual" or game.has_secrets:
                    raise LogError("the draws are 'seeded' or, without secrets, 'manual'")
            chance = "manual"
        players = seats or ("human",) * game.players
        return header_for(game, players, seed_or_random(seed), chance), game

    def _game(self, title: Title, seats: tuple[str, ...] | None) -> Game:
        options, lines = dict[str, object](), {}
        for key, field in self._options.items():
            if (line := self._given.get(key)) is not None:
                with self._at(line):
                    options[field.encode_name] = _option(line.text, field.type)
                lines[field.encode_name] = line
        components = self._components(title)

        def load(options: dict[str, object]) -> Game:
            try:
                chosen = convert(options, title.options, "options", LogError, typed=True)
            except LogError as problem:
                named = (line for key, line in lines.items() if f"options: {key}" in str(problem))
                with self._at(next(named, self._given.get("seats", self._given["game"]))):
                    raise
            with self._at(self._given["game"]):
                return Game(title, chosen, components)

        if seats is not None and "players" not in options:
            # Another option may settle the number of seats, and then `players` stays unset.
            with suppress(LogError):
                if (game := load(options)).players == len(seats):
                    return game
            options["players"] = len(seats)
        game = load(options)
        if seats is not None and len(seats) != game.players:
            with self._at(self._given["seats"]):
                raise LogError(f"it names {len(seats)} players for {game.players} seats")
        return game

    def _components(self, title: Title) -> Any:
        if not self._changes:
            return standard_components(title)
        holder = [as_data(standard_components(title))]
        for line in self._changes:
            with self._at(line):
                _change(holder, line.text)
        with self._at(self._changes[0]):
            return convert(holder[0], title.components, "the components", LogError)

    def _play(self, state: State, header: Header, n: int, line: _Line) -> Record[Event]:
        game, actor = state.game, state.actor
        number, label, text = None, "", line.text[:_LONGEST_MOVE]
        if game._move_table.parse(text) is None:
            number, text = _without_number(text)
        if game._move_table.parse(text) is None:
            label, text = _Line(0, text).labelled()
        if actor is None:
            raise LogError(f"the game is over after move {n - 1}; start a comment with #")
        if number not in (None, n):
            raise LogError(
                f"it is numbered {number}, but it is move {n}: a line is missing, repeated or out"
                f" of order. {_nearest(state, text)}"
            )
        due = actor_name(game, actor)
        if (
            label
            and label != _key(due)
            and (actor == CHANCE or label != _key(header.players[actor]))
        ):
            raise LogError(self._wrong_label(state, header, label, text, due))
        try:
            events = state.apply(text)
        except IllegalMoveError as refusal:
            # A transcript holds every secret, so it can be told what a deal might have been.
            more = f" {_nearest(state, text)}" if actor == CHANCE and game.has_secrets else ""
            raise LogError(f"{refusal}{more}{self._revision_note(game)}") from None
        return Record(n, actor, str(game.move(text)), tuple(events))

    def _wrong_label(self, state: State, header: Header, label: str, text: str, due: str) -> str:
        if label in map(_key, ("chance", *state.game.seat_names, *header.players)):
            return f"it is {due} who acts here, not {shown(label)}. {_nearest(state, text)}"
        if label in self._keys:
            return f"{label!r} is a header line, which must come before the moves"
        hint = suggestion(label, [_key(due), *self._keys]) or f" {_nearest(state, text)}"
        return f"{shown(label)} is neither a header nor {due}, who acts here.{hint}"

    def _revision_note(self, game: Game) -> str:
        written = self._given.get("revision")
        if written is None or written.text == str(game.revision):
            return ""
        return (
            f" It was written under revision {shown(written.text)} of the rules, and this is"
            f" revision {game.revision}; only the game's log is sure to open."
        )


def _without_comment(line: str) -> str:
    if '"' not in line:
        return line.partition("#")[0]
    marks = (found.start() for found in re.finditer(f"{_STRING}|#", line) if found[0] == "#")
    return line[: next(marks, len(line))]


def _without_number(text: str) -> tuple[int | None, str]:
    parts = re.fullmatch(_NUMBERED, text)
    return (int(parts[1]), parts[2]) if parts else (None, text)


def _nearest(state: State, text: str) -> str:
    legal = [str(move) for move in state.legal_moves()]
    nearest = difflib.get_close_matches(text[:80].lower(), legal, _NEAREST, cutoff=0)
    return f"Nearest legal moves: {', '.join(nearest)}."


def _whole_number(text: str) -> int:
    if not text.isdecimal() or len(text) > 50:
        raise LogError(f"{shown(text)} is not a whole number")
    return int(text)


def _json(text: str) -> Any:
    try:
        return msgspec.json.decode(text if '"' in text else text.lower())
    except (msgspec.DecodeError, RecursionError):
        raise LogError(f'{shown(text)} is not a JSON value, such as 3, true or "text"') from None


def _names(text: str) -> tuple[str, ...]:
    names = (found[0].strip() for found in re.finditer(rf"{_STRING}|[^,\s][^,]*", text))
    return tuple(_json(name) if name.startswith('"') else name for name in names)


def _fields(title: Title) -> tuple[inspect.Field, ...]:
    options = inspect.type_info(title.options)
    assert isinstance(options, inspect.StructType)
    return options.fields


def _option(text: str, kind: inspect.Type) -> object:
    """An option's value, or its text as a command line would give it."""
    if text.startswith(("[", "{", '"')):
        return _json(text)
    known = {_key(word): word for word in _words(kind)}
    return ",".join(known.get(key, key) for key in map(_key, text[:_LONGEST_MOVE].split(",")))


def _words(kind: inspect.Type) -> Iterator[str]:
    """The words that a value of this type can hold."""
    match kind:
        case inspect.LiteralType():
            yield from (value for value in kind.values if isinstance(value, str))
        case inspect.Metadata():
            yield from _words(kind.type)
        case inspect.CollectionType():
            yield from _words(kind.item_type)
        case inspect.UnionType():
            for member in kind.types:
                yield from _words(member)


def _change(holder: list[Any], text: str) -> None:
    """Make a change such as `cards.3.cost = 2` to the components in `holder[0]`."""
    path, equals, value = text.partition("=")
    if not equals:
        raise LogError("a component is changed with a line such as 'Component: card.cost = 2'")
    parent: Any = holder
    place: Any = 0
    for step in filter(None, map(str.strip, path.split("."))):
        parent = parent[place]
        if isinstance(parent, list) and step.isdecimal() and _whole_number(step) < len(parent):
            place = int(step)
            continue
        keys = list(parent) if isinstance(parent, dict) else []
        place = step if step in keys else next((k for k in keys if _key(k) == _key(step)), None)
        if place is None:
            raise LogError(f"the components have no {shown(step)} here.{suggestion(step, keys)}")
    parent[place] = _json(value.strip())
