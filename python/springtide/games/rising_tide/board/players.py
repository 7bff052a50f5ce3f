"""Each player's role and hand. Hands are open, so every seat sees the same."""

from collections import Counter
from dataclasses import replace

from springtide.engine.game import Game
from springtide.games import svg
from springtide.games.rising_tide.board import art, tips
from springtide.games.rising_tide.components import Components
from springtide.games.rising_tide.names import printed
from springtide.games.rising_tide.nouns import COLOURS, Card
from springtide.games.rising_tide.view import Player, View


def panel(game: Game, view: View, seat: int, viewer: int | None) -> svg.Panel:
    parts: Components = game.components
    player = view.players[seat]
    regions = sorted(player.hand.regions, key=lambda card: COLOURS.index(parts.card(card).colour))
    held = Counter[Card]([*regions, *player.hand.events])
    cards = [art.card(parts, f"card-{seat}-{card}", card, count) for card, count in held.items()]
    hand, bottom = art.in_rows(cards, 122)
    drawn = svg.seat_panel(
        game.seat_names,
        seat,
        bottom + 4,
        _role(seat, player),
        _tally(parts, player),
        hand,
        note=printed(player.region),
        acting=view.agenda.actor == seat,
        viewer=viewer,
        colour=art.seat_colour(seat),
    )
    return replace(drawn, role="hand") if seat == viewer else drawn


def _role(seat: int, player: Player) -> str:
    if not player.role:
        return ""
    power = tips.ROLES[player.role]
    return svg.spot(
        f"role-{seat}",
        f"{printed(player.role)}. {power}",
        svg.halo(11, 43, 338, 50),
        svg.text(12, 52, printed(player.role), 14, bold=True),
        svg.paragraph(12, 69, power, 336, 13, lines=2, fill="faint"),
    )


def _tally(parts: Components, player: Player) -> str:
    """The cards of each colour, and how near the hand is to its limit."""
    colours = Counter(parts.card(card).colour for card in player.hand.regions)
    size, limit = colours.total() + len(player.hand.events), parts.game.hand_limit
    words = f"{size} of {limit} cards" + ": too many" * (size > limit)
    return "".join(
        svg.at(19 + n * 42, 107, art.sign(colour), svg.text(11, 0, colours[colour], 14, bold=True))
        for n, colour in enumerate(COLOURS)
    ) + svg.text(348, 107, words, 13, fill="warning" if size > limit else "faint", anchor="end")
