"""What both pictures of Rising Tide read off a view. What takes a rule is in `Facts`."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from springtide.games.rising_tide import components as c
from springtide.games.rising_tide.names import printed
from springtide.games.rising_tide.nouns import (
    OBJECTIVE_COLOURS,
    Objective,
)
from springtide.games.rising_tide.view import FailureDeck, PlayerDeck, Progress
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


def task(
    parts: c.Components,
    objective: Objective,
    progress: Progress,
    name: Callable[[str], str] = printed,
) -> str:
    """An objective that asks for no structure, and how it stands. `name` names a region."""
    card = getattr(parts.objectives, objective)
    if isinstance(card, c.Network):
        colour = OBJECTIVE_COLOURS[objective]
        kind = "ports" if objective == "ports_on_the_maas" else "stations"
        return f"{progress.count} of {card.at_least} {kind} in {colour} regions"
    regions = listed(map(name, card.regions))
    if isinstance(card, c.Settlement):
        return f"{progress.count} of {card.at_least} population in {regions}"
    water = counted(progress.count, "cube")
    if isinstance(card, c.Breach):
        return f"no water in {regions} ({water} to go)"
    return f"{regions} dry and ringed by dikes ({water} and {counted(progress.gaps, 'dike')} to go)"
