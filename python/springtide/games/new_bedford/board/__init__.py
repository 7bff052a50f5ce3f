"""New Bedford in SVG, and where to click on it."""

from collections.abc import Iterator, Sequence

from springtide.engine.game import Game
from springtide.engine.presentation import Flight
from springtide.engine.structs import Event
from springtide.games.new_bedford.board.choices import choice_id, choices
from springtide.games.new_bedford.board.flights import flights
from springtide.games.new_bedford.board.players import player_board
from springtide.games.new_bedford.board.sea import ocean_tokens, sea
from springtide.games.new_bedford.board.town import town
from springtide.games.new_bedford.view import View
from springtide.games.svg import Panel, SvgBoard


class NewBedfordBoard(SvgBoard):
    def panels(self, game: Game, view: View, scores: list[int], seat: int | None) -> list[Panel]:
        first = game.facts(view).first_player
        return [
            town(game, view),
            sea(game, view),
            *choices(game, view, seat),
            *(
                player_board(game, view, owner, scores[owner], seat, first)
                for owner in range(game.players)
            ),
            ocean_tokens(game, view),
        ]

    def clicks(self, game: Game, view: View, move: str) -> tuple[str, ...]:
        match move.split():
            case ["pass" | "decline"] | ["draw", *_]:
                return ()
            case ["start", food, _, wood, _, brick, _]:
                return f"start-food-{food}", f"start-wood-{wood}", f"start-brick-{brick}"
            case ["place" | "build", *site]:
                return (f"site-{'_'.join(site)}",)
            case ["buy", "food" | "wood" as good]:
                return (f"purchase-{good}",)
            case ["launch", space]:
                return (f"space-{space}",)
            case [*_, "ship", ship]:
                return (f"ship-{view.agenda.actor}-{ship}",)
            case ["take", whale]:
                return (f"display-{whale}",)
        return (choice_id(move),)

    def flights(self, game: Game, before: View, events: Sequence[Event]) -> Iterator[Flight]:
        return flights(game, before, events)
