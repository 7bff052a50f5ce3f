"""New Bedford's turns in brief."""

from springtide.engine.commentary import Commentator
from springtide.engine.game import Game
from springtide.games.new_bedford import events as e
from springtide.games.new_bedford.nouns import SITE_NAMES, TOKEN_NAMES
from springtide.games.wording import counted

_NEWS = (e.RoundBegan, e.ShipsMoved, e.IncomePaid, e.FinalReturnsBegan, e.TokenDrawn)


class NewBedfordCommentator(Commentator):
    def turn(self, event: e.AnyEvent, turn: int | None, decider: int | None) -> int | None:
        return None if isinstance(event, _NEWS) else getattr(event, "seat", turn)

    def gist(self, game: Game, event: e.AnyEvent, turn: int) -> str | None:
        match event:
            case e.WorkerPlaced(_, site):
                return f"goes to the {SITE_NAMES[site]}"
            case e.BuildingBuilt(_, building):
                return f"builds the {SITE_NAMES[building]}"
            case e.ShipLaunched(_, _, space):
                return f"launches to space {space}"
            case e.GoodsSold(_, good, count):
                return f"sells {count} {good}"
            case e.WhaleTaken(_, _, whale):
                return f"takes a {TOKEN_NAMES[whale]}"
            case e.WhaleBought(_, whale):
                return f"buys a {TOKEN_NAMES[whale]}"
            case e.WhalesLanded(_, _, kept):
                return f"lands {counted(kept.right + kept.bowhead + kept.sperm, 'whale')}"
        return None
