"""AH-15.8: the Smugglers' pledges are shown at the end."""

from collections.abc import Mapping

from msgspec.structs import replace

from springtide.engine.game import Game
from springtide.engine.showdown import Secret, Showdown
from springtide.games.ahoy.nouns import CARD_NAMES, Card
from springtide.games.ahoy.view import Player, Smuggling, View


class AhoyShowdown(Showdown):
    def secrets(self, game: Game, view: View, seat: int) -> list[Secret]:
        return [
            Secret(_question(name, card), ("blue", "yellow"), _side(player.smuggling, card))
            for other, (name, player) in enumerate(zip(game.seat_names, view.players, strict=True))
            if other != seat and player.smuggling
            for card in player.smuggling.pledged
        ]

    def told(self, game: Game, view: View, answers: Mapping[str, str]) -> View:
        def pledging(name: str, player: Player) -> Player:
            if (own := player.smuggling) is None:
                return player
            to_blue = tuple(
                card
                for card in own.pledged
                if answers.get(_question(name, card), _side(own, card)) == "blue"
            )
            return replace(player, smuggling=replace(own, pledged_to_blue=to_blue))

        return replace(view, players=tuple(map(pledging, game.seat_names, view.players)))


def _question(name: str, card: Card) -> str:
    return f"To which side did {name} pledge {CARD_NAMES[card]}?"


def _side(smuggling: Smuggling, card: Card) -> str:
    return "blue" if card in (smuggling.pledged_to_blue or ()) else "yellow"
