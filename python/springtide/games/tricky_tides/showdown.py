"""TT-10.1: the sighting cards are shown at the end."""

from collections.abc import Mapping
from typing import get_args

from msgspec.structs import replace

from springtide.engine.game import Game
from springtide.engine.showdown import Secret, Showdown
from springtide.games.tricky_tides.nouns import Sighting
from springtide.games.tricky_tides.view import Player, View


class TrickyTidesShowdown(Showdown):
    def secrets(self, game: Game, view: View, seat: int) -> list[Secret]:
        unseen = tuple(card for card in get_args(Sighting) if card != view.players[seat].sighting)
        return [
            Secret(_question(name), unseen, str(view.players[other].sighting))
            for other, name in enumerate(game.seat_names)
            if other != seat
        ]

    def told(self, game: Game, view: View, answers: Mapping[str, str]) -> View:
        def holding(name: str, player: Player) -> Player:
            return replace(player, sighting=answers.get(_question(name), player.sighting))

        return replace(view, players=tuple(map(holding, game.seat_names, view.players)))


def _question(name: str) -> str:
    return f"Which sighting card does {name} show?"
