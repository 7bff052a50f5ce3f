"""Rising Tide in SVG: the map, each player's role and hand, the goals and the decks."""

from springtide.engine.game import Game
from springtide.games.rising_tide.board import chart, decks, goals, players
from springtide.games.rising_tide.view import View
from springtide.games.svg import Panel


def board(game: Game, view: View, viewer: int | None) -> list[Panel]:
    return [
        chart.panel(game, view),
        *(players.panel(game, view, seat, viewer) for seat in range(game.players)),
        goals.panel(game, view),
        decks.player_deck(game, view),
        decks.failure_deck(game, view),
    ]
