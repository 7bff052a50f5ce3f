"""All that is known of the two decks and their discard piles."""

from collections import Counter
from collections.abc import Callable
from functools import cache

from springtide.engine.game import Game
from springtide.games import svg
from springtide.games.rising_tide.board import art, tips
from springtide.games.rising_tide.components import Components
from springtide.games.rising_tide.names import printed
from springtide.games.rising_tide.nouns import COLOURED, COLOURS
from springtide.games.rising_tide.reading import next_storm, threats
from springtide.games.rising_tide.view import PlayerDeck, View
from springtide.games.wording import counted

_LEFT, _ROOM = 12, 336


def player_deck(game: Game, view: View) -> svg.Panel:
    parts: Components = game.components
    deck = view.deck
    body, top = [_piles(deck), _colours_left(parts, deck)], 114.0
    if deck.known:
        cards = [art.card(parts, f"known-{n}", card) for n, card in enumerate(deck.known)]
        body.append(_caption(top, "On top, the next first"))
        rows, top = art.in_rows(cards, top + 22)
        body.append(rows)
    discards = Counter[str]([*view.discard.regions, *view.discard.events])
    if discards:
        chips, top = _chips(parts, "Discarded", discards, top, _discard)
        body.append(chips)
    turns = f"{counted(deck.size, 'card')}, {counted(deck.size // 2, 'draw')}"
    return svg.framed("player-deck", "Player deck", top + 4, *body, note=turns)


def _piles(deck: PlayerDeck) -> str:
    """The deck as a bar, its top on the left, with a bolt on each pile that hides a storm."""
    piles = [(1, card == "storm") for card in deck.known]
    piles += [(pile.cards, pile.storm) for pile in reversed(deck.piles) if pile.cards]
    unit = _ROOM / max(sum(cards for cards, _ in piles), 30)
    bar, x = [], float(_LEFT)
    for cards, has_storm in piles:
        wide = cards * unit
        bar.append(svg.rect(x, 38, wide - 1.5, 24, rx=3, fill="slate" if has_storm else "grey"))
        if has_storm:
            bar.append(svg.at(x + wide / 2, 50, art.STORM, scale=0.9))
        x += wide
    place = deck.known.index("storm") + 1 if "storm" in deck.known else None
    match (place, place) if place else next_storm(deck):
        case (first, last) if first == last:
            words = f"The next storm is card {first} from the top."
        case (first, last):
            words = f"The next storm is among cards {first} to {last}."
        case _:
            words = "No storm is in the deck."
    return svg.spot(
        "player-deck",
        f"Two cards are drawn each turn, and you lose when they cannot be. {tips.STORM}",
        svg.halo(_LEFT, 38, _ROOM, 46),
        *bar,
        svg.text(_LEFT, 76, words),
    )


def _colours_left(parts: Components, deck: PlayerDeck) -> str:
    left = Counter(parts.card(card).colour for card in deck.regions)
    signs = (
        svg.at(82 + n * 46, 98, art.sign(colour), svg.text(11, 0, left[colour], 14, bold=True))
        for n, colour in enumerate(COLOURS)
    )
    return (
        svg.text(_LEFT, 98, "Unseen", fill="faint")
        + "".join(signs)
        + svg.text(_LEFT + _ROOM, 98, counted(deck.event_slots, "event"), anchor="end")
    )


def failure_deck(game: Game, view: View) -> svg.Panel:
    seen, failures = threats(view.failures), view.failures
    unseen = len(failures.layers[0]) if failures.layers else 0
    rule = "Each card breaks a dike or adds water."
    body = [
        svg.spot(
            "failure-deck",
            f"{tips.FAILURE} A storm draws one of those at the bottom.",
            svg.halo(_LEFT, 36, _ROOM, 32),
            svg.text(_LEFT, 44, rule, fill="faint"),
            svg.text(_LEFT, 61, f"{counted(unseen, 'card')} at the bottom.", fill="faint"),
        )
    ]
    top = 72.0
    for caption, cards in zip(("Can come next", "Under those", "Discarded"), seen, strict=True):
        if cards:
            chips, top = _chips(game.components, caption, cards, top)
            body.append(chips)
    note = f"{view.sea_level} drawn each turn"
    return svg.framed("failure-deck", "Dike failures", top + 4, *body, note=note)


def _caption(top: float, words: str) -> str:
    return svg.text(_LEFT, top + 10, words, 13, bold=True)


def _discard(card: str, chip: str, width: float) -> str:
    tip = f"{printed(card)}, in the discard pile."
    return svg.spot(f"discard-{card}", tip, svg.halo(0, 0, width, 20, 2), chip)


@cache
def _chip(card: str, colour: str | None, count: int) -> tuple[str, int]:
    """A card's name on a slip, and the slip's width."""
    name = printed(card) + f" \N{MULTIPLICATION SIGN}{count}" * (count > 1)
    width = round(svg.text_width(name, 12)) + 24
    emblem = art.sign(colour) if colour else svg.star(0, 0, "", 7)
    slip = svg.rect(0, 0, width, 20, rx=5, fill="well") + svg.at(10, 10, emblem, scale=0.8)
    return slip + svg.text(19, 10, name, 12), width


def _chips(
    parts: Components,
    caption: str,
    cards: Counter[str],
    top: float,
    spot: Callable[[str, str, float], str] | None = None,
) -> tuple[str, float]:
    """A pile by colours, and the height at which it ends."""
    colours = {card: parts.card(card).colour if card in COLOURED else None for card in cards}
    drawn, x, y = [_caption(top, f"{caption} ({cards.total()})")], 0, top + 22
    for card in sorted(cards, key=lambda card: (*COLOURS, None).index(colours[card])):
        chip, width = _chip(card, colours[card], cards[card])
        if x + width > _ROOM:
            x, y = 0, y + 24
        drawn.append(svg.at(_LEFT + x, y, spot(card, chip, width) if spot else chip))
        x += width + 4
    return "".join(drawn), y + 26
