"""The form in which a person sets up a position by clicking.

A game's `Editor` calls one method for each thing that can be set, which gives the value that it has
now and lists its chips. The sheet holds only what has been changed, and is untrusted.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from msgspec import Struct

if TYPE_CHECKING:
    from springtide.engine.game import Game

T = TypeVar("T")

_MOST_LISTED = 18
"""Of more options than this, those that can be tapped on the board have no chip."""


class Chip(Struct, frozen=True):
    id: str
    """What a click on it sends."""
    label: str
    is_on: bool = False


class Row(Struct, frozen=True):
    label: str
    chips: list[Chip]


class Form:
    """`click` is a chip's id, or `@` and a spot of the board. It changes `sheet`."""

    def __init__(self, sheet: Mapping[str, Any], click: str = "") -> None:
        self.sheet = dict(sheet)
        self.pages: list[Chip] = []
        self.rows: list[Row] = []
        """Those of the open page."""
        self.targets: list[str] = []
        """The spots that can be clicked."""
        self.chosen: list[str] = []
        self.problems: list[str] = []
        self._click = click
        self._page = self._part = ""
        self._is_shown = False
        kind, _, name = click.partition("=")
        if kind in ("page", "tool"):
            self.sheet.pop("tool", None)
            self.sheet[kind] = name

    def page(self, name: str) -> None:
        """What follows is on this page. At first the first page is open."""
        is_open = self.sheet.setdefault("page", name) == name
        self.pages.append(Chip(f"page={name}", name, is_open))
        self._page, self._part, self._is_shown = name, "", is_open

    def part(self, name: str, *, is_shown: bool = True) -> None:
        """What follows is about one of several things on the page, such as one island."""
        self._part, self._is_shown = name, is_shown and self.pages[-1].is_on

    def refuse(self, problem: str) -> None:
        self.problems.append(problem)

    def spare(self, count: int, problem: str) -> int:
        """What is left of a supply, of which more may have been set out than there is."""
        if count < 0:
            self.refuse(problem)
        return max(count, 0)

    def one(
        self, label: str, options: Mapping[T, str], base: T, spots: Mapping[str, T] | None = None
    ) -> T:
        """With `spots`, it is chosen on the board, and only the other options have chips."""
        key, by_name = self._key(label), {str(option): option for option in options}
        chips = [] if spots is None else [self._tool(key, spots, "Tap the board")]
        if (picked := self._picked(key, spots)) in by_name:
            self.sheet[key] = picked
        value = by_name.get(str(self.sheet[key]), base) if key in self.sheet else base
        if not self._is_shown:
            return value
        on_the_board = set((spots or {}).values()) - {value}
        chips += [
            Chip(f"{key}={option}", words, option == value)
            for option, words in options.items()
            if option not in on_the_board
        ]
        self._mark(key, spots, [value])
        self._show(label, chips)
        return value

    def number(self, label: str, base: int, most: int, least: int = 0, usual: int = 9) -> int:
        """Chips go up to `usual`, or a little beyond the value."""
        value = self.one(label, {number: str(number) for number in range(least, most + 1)}, base)
        if self._is_shown:
            del self.rows[-1].chips[max(usual, value + 4) - least + 1 :]
        return value

    def flag(self, label: str, base: bool) -> bool:
        return self.one(label, {False: "No", True: "Yes"}, base)

    def some(
        self,
        label: str,
        options: Mapping[T, str],
        base: Iterable[T],
        most: int = 1,
        spots: Mapping[str, T] | None = None,
    ) -> list[T]:
        """A click adds one more of an option, up to `most`, and the next removes them all."""
        key, by_name = self._key(label), {str(option): option for option in options}
        stored = self.sheet.get(key)
        names = stored if isinstance(stored, list) else list(base)
        held = [by_name[str(name)] for name in names if str(name) in by_name]
        chips = [] if spots is None else [self._tool(key, spots, "Tap or drag on the board")]
        if (picked := self._picked(key, spots)) in by_name:
            option = by_name[picked]
            is_full = held.count(option) >= most
            held = [one for one in held if one != option] if is_full else [*held, option]
            self.sheet[key] = list(map(str, held))
        elif self._is_shown and self._click == f"{key}!":
            self.sheet[key] = held = []
        unlisted = set(spots.values()) if spots and len(options) > _MOST_LISTED else set()
        for option, words in options.items() if self._is_shown else ():
            if (count := held.count(option)) or option not in unlisted:
                times = f" \N{MULTIPLICATION SIGN}{count}" if count > 1 else ""
                chips.append(Chip(f"{key}={option}", words + times, count > 0))
        self._mark(key, spots, held)
        self._show(label, chips + [Chip(f"{key}!", "Clear")] * bool(held))
        return [one for n, one in enumerate(held) if held[:n].count(one) < most]

    def amounts(
        self,
        label: str,
        spots: Mapping[str, T],
        base: Mapping[T, int],
        most: int,
        around: Mapping[str, Collection[T]] | None = None,
    ) -> dict[T, int]:
        """A number is picked, and then each spot that is to have it. What is 0 is left out.

        A spot of `around` takes away all that lies round it.
        """
        key, stored = self._key(label), self.sheet.get(self._key(label))
        changes = dict(stored) if isinstance(stored, dict) else {}
        chips = []
        for number in range(most + 1 if self._is_shown else 0):
            reach = {spot: [thing] for spot, thing in spots.items()}
            reach |= {spot: list(things) for spot, things in (around or {}).items() if not number}
            chips.append(self._tool(f"{key}:{number}", reach, f"Set to {number}"))
            if chips[-1].is_on and self._click[:1] == "@" and self._click[1:] in reach:
                self.sheet[key] = changes = changes | dict.fromkeys(
                    map(str, reach[self._click[1:]]), number
                )
        self._show(label, chips)
        found = {}
        for thing in spots.values():
            count = changes.get(str(thing))
            found[thing] = (
                count if type(count) is int and 0 <= count <= most else base.get(thing, 0)
            )
        return {thing: count for thing, count in found.items() if count}

    def _key(self, label: str) -> str:
        return "/".join(filter(None, (self._page, self._part, label)))

    def _tool(self, name: str, spots: Iterable[str], label: str) -> Chip:
        """The page's first tool is in hand until another is picked."""
        is_on = self._is_shown and self.sheet.setdefault("tool", name) == name
        if is_on:
            self.targets = list(spots)
        return Chip(f"tool={name}", label, is_on)

    def _is_in_hand(self, key: str) -> bool:
        return self._is_shown and self.sheet.get("tool") == key

    def _picked(self, key: str, spots: Mapping[str, T] | None) -> str:
        """The name of the option that has just been clicked, if one of this key's has."""
        if self._is_shown and self._click.startswith(f"{key}="):
            return self._click.removeprefix(f"{key}=")
        is_tapped = self._is_in_hand(key) and self._click.startswith("@")
        return (
            str(spots[self._click[1:]]) if is_tapped and spots and self._click[1:] in spots else ""
        )

    def _mark(self, key: str, spots: Mapping[str, T] | None, values: Sequence[T]) -> None:
        if spots and self._is_in_hand(key):
            self.chosen = [spot for spot, option in spots.items() if option in values]

    def _show(self, label: str, chips: list[Chip]) -> None:
        if self._is_shown and chips:
            self.rows.append(Row(label, chips))


class Editor(ABC):
    """How a person sets up a position by clicking."""

    @abstractmethod
    def is_settled(self, view: Any) -> bool:
        """Whether no action is half done, so that the table alone tells the position."""

    @abstractmethod
    def edit(self, form: Form, game: Game, base: Any, seat: int | None) -> Any:
        """A settled view with the form's changes. With secrets, it is as `seat` knows it."""

    def set_up(self, game: Game) -> Any:
        """The view to start from, if no game is given. By default, of a seeded deal."""
        state, moves = game.new_state(), 0
        while not self.is_settled(state.view()):
            state.step(state.random_move(moves := moves + 1))
        return state.view()
