"""Ahoy in SVG: the map, each faction's board, the Market, and whatever is being decided."""

from collections.abc import Iterator, Sequence

from springtide.engine.game import Game
from springtide.engine.presentation import Flight, Shortcut
from springtide.engine.state import State
from springtide.engine.structs import Event
from springtide.games.ahoy.board import battle, cards, clicks, key, laying, players, rewards, sea
from springtide.games.ahoy.board.art import colour_of
from springtide.games.ahoy.board.flights import flights
from springtide.games.ahoy.board.shortcuts import shortcuts
from springtide.games.ahoy.view import View
from springtide.games.svg import Panel, SvgBoard


class AhoyBoard(SvgBoard):
    def panels(self, game: Game, view: View, scores: list[int], seat: int | None) -> list[Panel]:
        facts = game.facts(view)
        order = sorted(range(game.players), key=lambda owner: owner != seat)
        boards = [players.panel(game, view, facts, owner, scores[owner], seat) for owner in order]
        own = 0 if seat is None else 1
        panels = [
            sea.panel(game, view, facts, scores),
            laying.panel(view, facts),
            battle.panel(game.seat_names, view),
            *boards[:own],
            cards.market(game, view, facts),
            *boards[own:],
            rewards.panel(game, view),
            key.panel(game.seat_names),
        ]
        return [panel for panel in panels if panel]

    def clicks(self, game: Game, view: View, move: str) -> tuple[str, ...]:
        return clicks.clicks(view, move)

    def seat_colour(self, game: Game, seat: int) -> str:
        return colour_of(game.seat_names, seat)

    def flights(self, game: Game, before: View, events: Sequence[Event]) -> Iterator[Flight]:
        return flights(game, before, events)

    def shortcuts(self, state: State) -> Iterator[Shortcut]:
        return shortcuts(state)
