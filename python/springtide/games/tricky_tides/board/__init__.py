"""Tricky Tides in SVG, and where to click on it."""

from collections.abc import Iterator, Sequence

from springtide.engine.game import Game
from springtide.engine.presentation import Flight
from springtide.engine.structs import Event
from springtide.games.svg import Panel, SvgBoard
from springtide.games.tricky_tides import agenda
from springtide.games.tricky_tides.board import cards
from springtide.games.tricky_tides.board.flights import flights
from springtide.games.tricky_tides.board.players import player_board
from springtide.games.tricky_tides.board.sea import sea
from springtide.games.tricky_tides.board.supply import spout, supply
from springtide.games.tricky_tides.nouns import SUITS
from springtide.games.tricky_tides.view import View


class TrickyTidesBoard(SvgBoard):
    def panels(self, game: Game, view: View, scores: list[int], seat: int | None) -> list[Panel]:
        return [
            sea(game, view, game.facts(view)),
            *spout(view),
            cards.trick(game, view),
            *([] if seat is None else [cards.hand(game, view, seat)]),
            *(
                player_board(game, view, owner, scores[owner], seat)
                for owner in range(game.players)
            ),
            supply(game, view),
            cards.played(view),
        ]

    def clicks(self, game: Game, view: View, move: str) -> tuple[str, ...]:
        actor = view.agenda.actor
        if actor is None or actor < 0:
            return ()
        here = view.players[actor].ship
        monster = SUITS[view.led[0]] if view.led else None
        match move.split():
            case ["port" | "sail" | "move" | "push" | "pull", *_, space]:
                return (f"space-{space}",)
            case ["stay"]:
                return (f"space-{here}",)
            case ["anchor"]:
                return (f"anchor-{actor}",)
            case ["play", card]:
                return (f"card-{card}",)
            case ["power"]:
                return (f"monster-{monster}",)
            case ["take", good]:
                return (f"goods-{view.monsters.shark}-{good}",)
            case ["turn", good, *_]:
                return (f"goods-{view.monsters.dragon}-{good}",)
            case ["carry", good] if isinstance(view.agenda.step, agenda.Carry):
                return (f"goods-{view.agenda.step.source}-{good}",)
            case ["drop" | "spout", choice]:
                return (f"spout-{choice}",)
            case ["rob", victim, _, good]:
                return (f"hold-{game.seat_names.index(victim.title())}-{good}",)
            case ["swap", given, _, taken]:
                return f"hold-{actor}-{given}", f"goods-{here}-{taken}"
            case ["pick", _, good]:
                return (f"goods-{here}-{good}",)
            case ["deliver" | "pay", *_]:
                return (f"order-{here}",)
            case ["dump", good]:
                return (f"hold-{actor}-{good}",)
        return ()

    def flights(self, game: Game, before: View, events: Sequence[Event]) -> Iterator[Flight]:
        return flights(game, before, events)
