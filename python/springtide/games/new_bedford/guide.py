"""New Bedford's places and tokens, to be looked up."""

from collections.abc import Iterator

from msgspec.structs import asdict

from springtide.engine.game import Game
from springtide.engine.guide import Entry, Guide
from springtide.games.new_bedford.board import tips
from springtide.games.new_bedford.board.sea import token_tip
from springtide.games.new_bedford.narration import amounts
from springtide.games.new_bedford.nouns import SITE_NAMES, TOKEN_NAMES


class NewBedfordGuide(Guide):
    def things(self, game: Game) -> Iterator[Entry]:
        parts = game.components
        for site in asdict(parts.spaces):
            effect = tips.common_effect(parts.spaces, site)
            text = f"{effect.full} The first worker in a round gets {effect.bonus}."
            yield Entry("Common spaces", SITE_NAMES[site], text)
        for site, tile in asdict(parts.buildings).items():
            if tile.min_players <= game.players:
                effect = tips.building_effect(site, tile, game.options.edition)
                cost = amounts(tips.cost_of(game, site))
                yield Entry("Buildings", SITE_NAMES[site], f"{effect.full} It costs {cost}.")
        for kind, name in TOKEN_NAMES.items():
            yield Entry("Ocean tokens", name, token_tip(game, kind))
