"""Ahoy's cards, each a strip as wide as a side panel, and the Market."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from springtide.engine.game import Game
from springtide.games import svg
from springtide.games.ahoy.board import art, tips
from springtide.games.ahoy.components import Components
from springtide.games.ahoy.nouns import Card
from springtide.games.ahoy.view import Facts, View
from springtide.games.ahoy.words import card_name
from springtide.games.wording import listed

WIDTH = 338


class Row(NamedTuple):
    """A part of a panel, drawn from its top left corner."""

    drawing: str
    height: float


def stacked(rows: Iterable[Row], top: float) -> Row:
    drawn = []
    for drawing, height in rows:
        drawn.append(svg.at(11, top, drawing))
        top += height + 7
    return Row("".join(drawn), top + 4)


@lru_cache(maxsize=256)
def caption(words: str) -> Row:
    """Small print, wrapped."""
    lines = len(svg.wrap(words, WIDTH - 2))
    return Row(svg.paragraph(1, 7, words, WIDTH - 2, lines=lines, fill="faint"), 16 * lines - 3)


@lru_cache(maxsize=512)
def strip(
    id: str, tip: str, emblem: str, name: str, words: str, tokens: tuple[str, ...] = ()
) -> Row:
    """A card with an emblem on its left, and any tokens on its right."""
    room = WIDTH - 50 - 36 * len(tokens)
    lines = min(len(svg.wrap(words, room)), 4)
    height = max(26 + 16 * lines, 46)
    drawing = svg.spot(
        id,
        tip,
        svg.halo(0, 0, WIDTH, height),
        svg.card(0, 0, WIDTH, height),
        svg.at(22, height / 2, emblem),
        svg.text(43, 14, name, 14, fill="black", bold=True, fit=room),
        svg.paragraph(43, 31, words, room, lines=lines, fill="black"),
        *(svg.at(WIDTH - 22 - 36 * n, height / 2, token) for n, token in enumerate(tokens)),
    )
    return Row(drawing, height)


def _labelled(token: str, label: str) -> str:
    return svg.at(0, -6, token, scale=0.85) + svg.text(
        0, 14, label, 11, fill="black", anchor="middle"
    )


def crew(parts: Components, card: Card, tokens: tuple[str, ...], more: str = "") -> Row:
    face, name = getattr(parts.cards, card), card_name(card)
    return strip(
        f"card-{card}", f"{name}: {face.text}{more}", art.suit(face.suit), name, face.text, tokens
    )


def cargo(parts: Components, card: Card) -> Row:
    face, name = getattr(parts.cards, card), card_name(card)
    tip = (
        f"{name}, as Cargo. Deliver it on a {face.deliver} Island for {parts.game.delivery_fame}"
        f" Fame and a reward. Then pledge it to a side, for its {face.suit} regions at the end."
    )
    token = _labelled(art.suit(face.deliver), "to")
    words = f"Deliver it on a {face.deliver} Island."
    return strip(f"card-{card}", tip, art.suit(face.suit), f"Cargo: {name}", words, (token,))


def market(game: Game, view: View, facts: Facts) -> svg.Panel:
    parts: Components = game.components
    has_smugglers = any(player.smuggling for player in view.players)
    rows = []
    for card in view.market:
        face = getattr(parts.cards, card)
        price = svg.die(0, 0, None) if face.die else svg.counter(0, 0, face.gold, "gold", 14)
        tokens = [_labelled(price, "a die" if face.die else "gold")]
        more = f" Recruit it on a {face.suit} Island, for {tips.cost(parts, card)}."
        if has_smugglers:
            tokens.append(_labelled(art.suit(face.deliver), "cargo"))
            more += f" A Smuggler can take it there as Cargo, for a {face.deliver} Island."
        rows.append(crew(parts, card, tuple(tokens), more))
    body, height = stacked(rows or [caption("No card is on offer.")], 38)
    boxed = listed(map(card_name, view.boxed), "none")
    deck = svg.spot(
        "deck",
        f"Cards in the deck: {facts.deck}. Boxed face up: {boxed}.",
        svg.halo(244, 9, 104, 20),
        svg.text(346, 19, f"{facts.deck} in the deck", fill="faint", anchor="end"),
    )
    return svg.framed("market", "Market", height, body, deck)
