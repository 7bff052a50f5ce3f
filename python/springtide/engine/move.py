"""Moves, and reading their notation."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import Self


class Move(int):
    """An int whose `str()` is its notation. Ids hold only within one revision of the rules."""

    _notation: str

    def __new__(cls, number: int, notation: str) -> Self:
        move = super().__new__(cls, number)
        move._notation = notation
        return move

    def __str__(self) -> str:
        return self._notation

    def __format__(self, spec: str) -> str:
        return format(int(self) if spec.endswith("d") else self._notation, spec)

    def __repr__(self) -> str:
        return f"<Move {int(self)}: {self._notation}>"

    def __reduce__(self) -> tuple[type[Self], tuple[int, str]]:
        return type(self), (int(self), self._notation)


def plain_words(text: str) -> list[str]:
    """The words of typed text, without case, accents or apostrophes."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    if not letters.isascii():
        letters = "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cf"))
    # A hyphen between letters joins words; before a digit it is a minus sign.
    spaced = re.sub(r"_|(?<=[a-z])[-\u2010-\u2014](?=[a-z])", " ", re.sub("['\u2019]", "", letters))
    return spaced.split()


class MoveTable:
    """A game's fixed table of moves."""

    def __init__(self, notations: Iterable[str]) -> None:
        self.moves = tuple(Move(number, text) for number, text in enumerate(notations))
        self._exact = {str(move): move for move in self.moves}
        self._loose: dict[str, Move] = {}

    def parse(self, text: str) -> Move | None:
        """The move with this notation, whatever its case, accents and spacing."""
        if (move := self._exact.get(text)) is not None:
            return move
        if not self._loose:
            self._loose = {"".join(plain_words(str(move))): move for move in self.moves}
        return self._loose.get("".join(plain_words(text)))


def abbreviated_by(text: str, moves: Iterable[Move]) -> list[Move]:
    """The moves that typed words could stand for: each word starts one of theirs, in order.

    Numbers must be whole, and what a slash parts may come in either order. Moves that open with
    just the typed words hide the others. Words that name a move are not read as another's verb.
    """
    typed = plain_words(text.replace("/", " "))
    if not typed:
        return []

    def is_begun(words: list[str]) -> bool:
        rest = iter(words)
        return all(
            any(word == part or (part.isalpha() and word.startswith(part)) for word in rest)
            for part in typed
        )

    begun = [move for move in moves if any(map(is_begun, _word_orders(move)))]
    begun = [move for move in begun if plain_words(str(move))[: len(typed)] == typed] or begun
    if any(is_named_by(text, move) for move in begun):
        return [move for move in begun if any(is_begun(w[1:]) for w in _word_orders(move))]
    return begun


def is_named_by(text: str, move: Move) -> bool:
    """Whether the typed words are all of the move but its verb, as `d` is of `drop d`."""
    typed = plain_words(text.replace("/", " "))
    return any(words[1:] == typed for words in _word_orders(move))


def _word_orders(move: Move) -> Iterator[list[str]]:
    """`dike a / b` is also `dike b / a`."""
    before, slash, after = str(move).partition(" / ")
    first, second = plain_words(before), plain_words(after)
    yield first + second
    if slash:
        for verb_length in range(1, len(first)):
            yield first[:verb_length] + second + first[verb_length:]
