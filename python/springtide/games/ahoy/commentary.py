"""Ahoy's turns in brief."""

from springtide.engine.commentary import Commentator
from springtide.engine.game import Game
from springtide.games.ahoy import events as e
from springtide.games.ahoy.words import card_name, slot_name, title

_NEWS = (e.RegionScored, e.RoundEnded, e.RoundBegan, e.PledgesScored)


class AhoyCommentator(Commentator):
    def turn(self, event: e.AnyEvent, turn: int | None, decider: int | None) -> int | None:
        if isinstance(event, e.TurnBegan):
            return event.seat
        return None if isinstance(event, _NEWS) else turn

    def gist(self, game: Game, event: e.AnyEvent, turn: int) -> str | None:
        names = game.seat_names
        match event:
            case e.BattleWon(seat, loser=loser):
                if turn in (seat, loser):
                    return f"beats {names[loser]}" if seat == turn else f"loses to {names[seat]}"
            case e.TileLaid():
                return "explores"
            case _ if getattr(event, "seat", turn) != turn:
                return None
            case e.DiePlaced(_, slot):
                return f"uses {slot_name(slot)}"
            case e.CrewRecruited(_, card):
                return f"recruits {card_name(card)}"
            case e.PlanPlayed(_, plan):
                return f"plays {title(plan)}"
            case e.CargoSmuggled():
                return "takes Cargo"
            case e.CargoDelivered():
                return "delivers"
            case e.ComradesPlaced(_, region) | e.ComradesLaunched(_, _, region):
                return f"puts Comrades in region {region}"
            case e.PatrolLeftPod(_, _, space):
                return f"drops a Patrol in region {space[0]}"
        return None
