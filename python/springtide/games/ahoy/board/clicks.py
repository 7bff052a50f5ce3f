"""The spots that make each of Ahoy's moves."""

from collections.abc import Sequence
from typing import get_args

from springtide.games.ahoy import agenda, reading
from springtide.games.ahoy.board import grid
from springtide.games.ahoy.board.sea import moving_figure
from springtide.games.ahoy.nouns import Action, Card
from springtide.games.ahoy.reading import CORNERS, REGIONS
from springtide.games.ahoy.view import View

_ACTIONS: frozenset[str] = frozenset(get_args(Action))
_CARDS: frozenset[str] = frozenset(get_args(Card))


def clicks(view: View, move: str) -> tuple[str, ...]:
    """One click makes any move, since a turn is already split into small decisions."""
    actor = view.agenda.actor
    spot = None if actor is None or actor < 0 else _spot(view, actor, str(move).split())
    return (spot,) if spot else ()


def _spot(view: View, actor: int, words: Sequence[str]) -> str | None:
    if (action := "_".join(words)) in _ACTIONS:
        return f"card-{action}" if action in _CARDS else f"action-{actor}-{action}"
    match words:
        case ["die", _, *_] if isinstance(view.agenda.steps[-1], agenda.Reload):
            return f"action-{actor}-cannons"
        case ["fire", *_]:
            return f"action-{actor}-cannons"
        case ["die", value, *_] | ["set", "aside", value]:
            return f"die-{actor}-{value}"
        case ["plan", *plan]:
            return f"plan-{actor}-{'_'.join(plan)}"
        case ["steal", *card, "as", "cargo"] | ["load", "from", "cost", "of", *card]:
            return f"card-{'_'.join(card)}"
        case ["recruit" | "smuggle" | "deliver" | "use" | "box" | "steal" | "trade", *card]:
            return f"card-{'_'.join(card)}"
        case ["damage" | "repair", *name] | ["load", "from", *name]:
            slot = "_".join(name)
            return f"card-{slot}" if slot in _CARDS else f"slot-{slot}"
        case ["pod" | "drop", corner]:
            return f"pod-{corner}"
        case ["lay", entered, "island", island]:
            return f"lay-{entered}-{island}"
        case ["redeal"]:
            return "deck"
        case ["marker", _] | ["take", "reward"] | ["pay", _]:
            return _reward(view, actor, words[-1])
    return _on_the_map(view, words)


def _reward(view: View, actor: int, heading: str) -> str | None:
    """The cell that the marker moves to, or without a heading the one that it is on."""
    smuggling = view.players[actor].smuggling
    east, south = reading.STEPS.get(heading, (0, 0))
    if not smuggling:
        return None
    return f"reward-{smuggling.marker.row + south}-{smuggling.marker.column + east}"


def _on_the_map(view: View, words: Sequence[str]) -> str | None:
    spaces: dict[str, str] = {str(figure): at for figure, at in view.figures.items()}
    here = spaces.get(moving_figure(view) or "", "")
    match words:
        case ["stop"]:
            return f"space-{here}"
        case [heading] | ["wrap" | "shove", heading] if heading in reading.STEPS:
            return _beyond(view, here, heading)
        case ["chart", heading, "of", space]:
            return _beyond(view, space, heading)
        case ["to" | "place" | "attack", space] if space in grid.cells(view):
            return f"space-{space}"
        case ["pick" | "remove" | "attack" | "hit", *figure]:
            return f"space-{spaces['_'.join(figure)]}"
        case ["region", region]:
            return f"region-{region}"
        case ["island", region]:
            laid = view.regions[REGIONS.index(region)]
            return f"space-{region}{CORNERS.index(laid.island) + 1}"
    return None


def _beyond(view: View, space: str, heading: str) -> str:
    cells = grid.cells(view)
    cell = reading.beyond(cells[space], heading)
    found = (f"space-{name}" for name, at in cells.items() if at == cell)
    return next(found, f"edge-{space}-{heading}")
