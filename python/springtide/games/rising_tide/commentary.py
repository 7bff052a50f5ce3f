"""Rising Tide's turns in brief."""

from springtide.engine.commentary import Commentator
from springtide.engine.game import Game
from springtide.games.rising_tide import events as e
from springtide.games.rising_tide.names import printed

_NEWS = (e.StormBegan, e.FailureDrawn, e.WaterFlowed, e.GameEnded)


class RisingTideCommentator(Commentator):
    def turn(self, event: e.AnyEvent, turn: int | None, decider: int | None) -> int | None:
        if isinstance(event, e.TurnBegan):
            return event.seat
        return None if isinstance(event, _NEWS) else turn

    def gist(self, game: Game, event: e.AnyEvent, turn: int) -> str | None:
        match event:
            case e.PawnMoved(seat, _, region) if seat == turn:
                return f"goes to {printed(region)}"
            case e.WaterPumped():
                return "pumps"
            case e.DikeBuilt(seat) if seat == turn:
                return "builds a dike"
            case e.PieceBuilt(seat, piece) if seat == turn:
                return f"builds a {printed(piece)}"
            case e.StructureBuilt(_, structure):
                return f"builds the {printed(structure)}"
            case e.PopulationAdded():
                return "adds population"
            case e.CardGiven(seat, receiver) if seat == turn:
                return f"gives {game.seat_names[receiver]} a card"
            case e.CardGiven(seat, receiver) if receiver == turn:
                return f"takes a card from {game.seat_names[seat]}"
            case e.CardPlayed(seat, card):
                player = "plays" if seat == turn else f"has {game.seat_names[seat]} play"
                return f"{player} {printed(card)}"
        return None
