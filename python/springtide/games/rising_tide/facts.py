"""What both pictures of Rising Tide work out from a view."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from springtide.games.rising_tide import components as c
from springtide.games.rising_tide.names import printed, sides
from springtide.games.rising_tide.nouns import (
    BORDERS,
    COLOURED,
    OBJECTIVE_COLOURS,
    Objective,
)
from springtide.games.rising_tide.view import FailureDeck, PlayerDeck, View
from springtide.games.wording import counted, listed


class Threats(NamedTuple):
    """The failure cards that have been seen. The bottom layer is the rest."""

    next: Counter[str]
    """In the reshuffled top layer."""
    lower: Counter[str]
    """In the reshuffled layers under it."""
    discarded: Counter[str]


def threats(failures: FailureDeck) -> Threats:
    seen = failures.layers[1:]
    lower = Counter[str](card for layer in seen[:-1] for card in layer)
    return Threats(Counter(seen[-1] if seen else ()), lower, Counter(failures.discard))


def next_storm(deck: PlayerDeck) -> tuple[int, int] | None:
    """The first and the last place, from the top, of the first pile that still has its storm."""
    before = len(deck.known)
    for pile in reversed(deck.piles):
        if pile.storm:
            return before + 1, before + pile.cards
        before += pile.cards
    return None


class Progress(NamedTuple):
    words: str
    is_met: bool


def progress(
    parts: c.Components, view: View, objective: Objective, name: Callable[[str], str] = printed
) -> Progress:
    """RT-15.2: how an objective that asks for no structure stands. `name` names a region."""
    card = getattr(parts.objectives, objective)
    if isinstance(card, c.Network):
        colour = OBJECTIVE_COLOURS[objective]
        kind, pieces = ("ports", view.ports) if colour == "green" else ("stations", view.stations)
        placed = sum(at in COLOURED and parts.card(at).colour == colour for at in pieces)
        words = f"{placed} of {card.at_least} {kind} in {colour} regions"
        return Progress(words, placed >= card.at_least)
    regions = listed(map(name, card.regions))
    if isinstance(card, c.Settlement):
        people = sum(view.population.get(region, 0) for region in card.regions)
        words = f"{people} of {card.at_least} population in {regions}"
        return Progress(words, people >= card.at_least)
    water = sum(view.water.get(region, 0) for region in card.regions)
    if isinstance(card, c.Breach):
        return Progress(f"no water in {regions} ({counted(water, 'cube')} to go)", not water)
    ring = [one for one in BORDERS if sum(side in card.regions for side in sides(one)) == 1]
    gaps = sum(border not in view.dikes for border in ring)
    to_go = f"{counted(water, 'cube')} and {counted(gaps, 'dike')} to go"
    return Progress(f"{regions} dry and ringed by dikes ({to_go})", not water and not gaps)
