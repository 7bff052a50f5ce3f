"""Rising Tide in SVG: the map, each player's role and hand, the goals and the decks."""

from collections.abc import Iterator, Sequence

from springtide.engine.game import Game
from springtide.engine.presentation import Flight, Shortcut
from springtide.engine.state import State
from springtide.engine.structs import Event
from springtide.games.rising_tide.board import art, chart, clicks, decks, goals, players
from springtide.games.rising_tide.board.flights import flights
from springtide.games.rising_tide.board.shortcuts import shortcuts
from springtide.games.rising_tide.view import View
from springtide.games.svg import Panel, SvgBoard


class RisingTideBoard(SvgBoard):
    def panels(self, game: Game, view: View, scores: list[int], seat: int | None) -> list[Panel]:
        facts = game.facts(view)
        return [
            chart.panel(game, view, facts),
            decks.failure_deck(game, view),
            *(players.panel(game, view, owner, seat) for owner in range(game.players)),
            goals.panel(game, view, facts),
            decks.player_deck(game, view),
        ]

    def clicks(self, game: Game, view: View, move: str) -> tuple[str, ...]:
        return clicks.clicks(game.seat_names, view, move)

    def seat_colour(self, game: Game, seat: int) -> str:
        return art.seat_colour(seat)

    def flights(self, game: Game, before: View, events: Sequence[Event]) -> Iterator[Flight]:
        return flights(game, before, events)

    def shortcuts(self, state: State) -> Iterator[Shortcut]:
        return shortcuts(state)
