"""Tricky Tides' turns in brief."""

from springtide.engine.commentary import Commentator
from springtide.engine.game import Game
from springtide.games.tricky_tides import events as e
from springtide.games.tricky_tides.narration import card_name
from springtide.games.wording import counted

_NEWS = (
    *(e.SightingDealt, e.StartingCubeDrawn, e.IslandLaid, e.MonsterPlaced, e.EventRevealed),
    *(e.IslandStocked, e.RoundBegan, e.CardDealt, e.TrickBegan, e.TrickWon, e.RoundEnded),
    e.PlayerScored,
)


class TrickyTidesCommentator(Commentator):
    def turn(self, event: e.AnyEvent, turn: int | None, decider: int | None) -> int | None:
        if isinstance(event, e.PortChosen):  # the first orders follow it
            return None
        return None if isinstance(event, _NEWS) else getattr(event, "seat", turn)

    def gist(self, game: Game, event: e.AnyEvent, turn: int) -> str | None:
        match event:
            case e.CardPlayed(_, card):
                return f"plays {card_name(card)}"
            case e.MonsterActivated(_, monster):
                return f"wakes the {monster}"
            case e.ShipSailed(_, space):
                return f"sails to {space}"
            case e.ShipStayed() | e.AnchorSpent():
                return "stays"
            case e.GoodsLoaded(_, _, good, count):
                return f"picks up {count} {good}"
            case e.ShipRobbed(_, victim):
                return f"robs {game.seat_names[victim]}"
            case e.OrderDelivered(points=points):
                return f"delivers for {counted(points, 'point')}"
        return None
