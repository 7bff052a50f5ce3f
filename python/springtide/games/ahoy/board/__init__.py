"""Ahoy in SVG: the map, each faction's board, the Market, and whatever is being decided."""

from springtide.engine.game import Game
from springtide.games.ahoy.board import battle, cards, key, laying, players, rewards, sea
from springtide.games.ahoy.view import View
from springtide.games.svg import Panel


def board(game: Game, view: View, scores: list[int], viewer: int | None) -> list[Panel]:
    seats = sorted(range(game.players), key=lambda seat: seat != viewer)
    boards = [players.panel(game, view, seat, scores[seat], viewer) for seat in seats]
    own = 0 if viewer is None else 1
    panels = [
        sea.panel(game, view, scores),
        laying.panel(game.components, view),
        battle.panel(game.seat_names, view),
        *boards[:own],
        cards.market(game, view),
        *boards[own:],
        rewards.panel(game, view),
        key.panel(game.seat_names),
    ]
    return [panel for panel in panels if panel]
