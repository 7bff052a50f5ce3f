"""The compass cards: in a hand, in the trick, and gone."""

from functools import lru_cache
from typing import get_args

from msgspec.structs import asdict

from springtide.engine.game import Game
from springtide.games import svg
from springtide.games.svg import at, circle, path, rect, spot, text
from springtide.games.tricky_tides.board import art
from springtide.games.tricky_tides.components import Components
from springtide.games.tricky_tides.narration import bonuses, card_name
from springtide.games.tricky_tides.nouns import SUITS, Heading, Sighting
from springtide.games.tricky_tides.view import View
from springtide.games.wording import listed

_WIDTH, _HEIGHT, _STEP = 77, 100, 86
_ROW = _HEIGHT + 10
_HALO = svg.halo(0, 0, _WIDTH, _HEIGHT)
_POINTS = dict(
    zip(
        get_args(Heading),
        (
            "M0 0L-5.5-13 0-31 5.5-13Z",
            "M0 0L5.3-13 22-22 13-5.3Z",
            "M0 0L13-5.5 31 0 13 5.5Z",
            "M0 0L13 5.3 22 22 5.3 13Z",
            "M0 0L5.5 13 0 31-5.5 13Z",
            "M0 0L-5.3 13-22 22-13 5.3Z",
            "M0 0L-13 5.5-31 0-13-5.5Z",
            "M0 0L-13-5.3-22-22-5.3-13Z",
        ),
        strict=True,
    )
)
_PLACES = ("1st", "2nd", "3rd", "4th")


@lru_cache(maxsize=128)
def _face(card: str, lit: tuple[Heading, ...]) -> str:
    suit = SUITS[card[0]]
    colour = art.SUIT_COLOURS[suit]
    rose = (
        circle(0, 0, 25, fill="white", stroke="wood"),
        path("M0-25V25M-25 0H25M-18-18L18 18M18-18L-18 18", stroke="wood", opacity=0.4),
        path(
            "".join(_POINTS[heading] for heading in lit),
            fill=colour,
            stroke="white",
            stroke_width=0.7,
        ),
        circle(0, 0, 3.5, fill="gold", stroke="edge", stroke_width=0.8),
    )
    return "".join(
        [
            svg.card(0, 0, _WIDTH, _HEIGHT),
            text(8, 18, card[1], 26, fill=colour, bold=True),
            at(55, 17, art.MONSTERS[suit], scale=0.9),
            at(_WIDTH / 2, 64, *rose),
        ]
    )


def card_spot(parts: Components, card: str, place: str = "card") -> str:
    lit = getattr(parts.navigation, card)
    tip = f"{card_name(card).capitalize()}: it sails {listed(lit, 'nowhere')}."
    return spot(f"{place}-{card}", tip, _HALO, _face(card, lit))


def _slot() -> str:
    return rect(0, 0, _WIDTH, _HEIGHT, rx=6, fill="well", stroke="rule")


def hand(game: Game, view: View, seat: int) -> svg.Panel:
    parts: Components = game.components
    player = view.players[seat]
    held = player.hand or ()
    rows = max(1, -(-len(held) // 4))
    body = [
        at(12 + index % 4 * _STEP, 40 + index // 4 * _ROW, card_spot(parts, card))
        for index, card in enumerate(held)
    ]
    if not held:
        body.append(text(180, 90, "You hold no cards.", 14, fill="faint", anchor="middle"))
    if player.sighting:
        body.append(at(12, 40 + rows * _ROW, _sighting(parts, player.sighting)))
    note = f"{SUITS[view.led[0]]} was led" if view.led else ""
    return svg.framed("hand", "Your hand", 84 + rows * _ROW, *body, role="hand", note=note)


@lru_cache(maxsize=8)
def _sighting(parts: Components, sighting: Sighting) -> str:
    pays = [
        at(
            104 + index * 62,
            17,
            art.emblem(monster, 14),
            text(18, 0, f"+{bonus}", 15, bold=True, fit=22),
        )
        for index, (monster, bonus) in enumerate(asdict(getattr(parts.sightings, sighting)).items())
    ]
    return spot(
        "sighting",
        "Your secret sighting card. At the end each order that you delivered scores more, by its"
        f" monster: {bonuses(parts, sighting)}.",
        svg.halo(0, 0, 336, 34),
        rect(0, 0, 336, 34, rx=6, fill="well"),
        text(8, 17, f"Sighting {sighting}", 14, bold=True, serif=True),
        *pays,
    )


def trick(game: Game, view: View) -> svg.Panel:
    body = []
    for seat, player in enumerate(view.players):
        played = card_spot(game.components, player.card, "trick") if player.card else _slot()
        if view.sailing_order:
            note = f"sails {_PLACES[view.sailing_order.index(seat)]}"
        else:
            note = "leads" if seat == view.leader else ""
        caption = svg.badge(9, _HEIGHT + 16, game.seat_names, seat, 18) + text(
            22, _HEIGHT + 16, note, 12
        )
        body.append(at(12 + seat * _STEP, 38, played, caption))
    if view.sailing_order:
        note = f"{game.seat_names[view.leader]} won it"
    else:
        note = f"{SUITS[view.led[0]]} was led" if view.led else ""
    return svg.framed("trick", "This trick", 172, *body, role="hand", note=note)


def played(view: View) -> svg.Panel:
    rows = []
    for index, (letter, suit) in enumerate(SUITS.items()):
        gone = sorted(card[1] for card in view.played if card[0] == letter)
        ranks = [
            rect(22 + int(rank) * 16 - 7.5, -10, 15, 20, rx=3, fill=art.SUIT_COLOURS[suit])
            + text(22 + int(rank) * 16, 0, rank, 13, fill="white", anchor="middle", bold=True)
            for rank in gone
        ]
        row = spot(
            f"played-{suit}",
            f"{suit.title()} cards played this round: {listed(gone, 'none')}.",
            svg.halo(0, -13, 160, 26, 2),
            rect(29, -11, 130, 22, rx=4, fill="well"),
            at(13, 0, art.emblem(suit, 13)),
            *ranks,
        )
        rows.append(at(12 + index % 2 * 174, 50 + index // 2 * 32, row))
    return svg.framed("played", "Played this round", 106, *rows)
