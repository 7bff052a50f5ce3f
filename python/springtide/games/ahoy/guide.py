"""Ahoy's actions, figures, terrain, Crew and plans, to be looked up."""

from collections.abc import Iterator
from typing import get_args

from msgspec.structs import asdict

from springtide.engine.game import Game
from springtide.engine.guide import Entry, Guide
from springtide.games.ahoy.board import tips
from springtide.games.ahoy.nouns import Card
from springtide.games.ahoy.view import View
from springtide.games.ahoy.words import card_name, title


class AhoyGuide(Guide):
    def topic(self, view: View) -> str:
        return str(view.agenda.steps[-1].__struct_config__.tag)

    def faction(self, game: Game, seat: int) -> str:
        return str(game.options.factions[seat])

    def things(self, game: Game) -> Iterator[Entry]:
        parts, factions = game.components, dict.fromkeys(game.options.factions)
        for faction in factions:
            for action in asdict(getattr(parts.factions, faction).slots):
                text = tips.action(parts, faction, action).partition(": ")[2]
                yield Entry(f"{title(faction)} actions", title(action), text[0].upper() + text[1:])
            if (deck := getattr(parts.plans, faction, None)) is not None:
                for plan, card in asdict(deck).items():
                    yield Entry(f"{title(faction)} plans", title(plan), card.text)
        for name, card in {card_name(card): card for card in sorted(get_args(Card))}.items():
            face = getattr(parts.cards, card)
            where = f"Recruit it on a {face.suit} Island, for {tips.cost(parts, card)}."
            yield Entry("Crew", name, f"{face.text} {where}")
        for kind, text in tips.KINDS.items():
            yield Entry("Figures", title(kind), " ".join([text, *_worth(game, kind)]))
        yield Entry("Figures", "Whale Pod", tips.WHALE_POD.partition(". ")[2])
        for name, text in tips.SIGNS.items():
            yield Entry("The map", name, text)


def _worth(game: Game, kind: str) -> Iterator[str]:
    """AH-12.1, AH-8.5"""
    for faction in dict.fromkeys(game.options.factions):
        pieces = getattr(getattr(game.components.factions, faction), "pieces", None)
        if (piece := getattr(pieces, kind, None)) is not None:
            bonus = getattr(piece, "battle", 0)
            battle = f", and adds {bonus} in a battle" if bonus else ""
            yield f"For {title(faction)} it counts {piece.control} for control{battle}."
