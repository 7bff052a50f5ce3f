"""Placing a die by clicking it first, and sailing a whole path with one click."""

from collections import defaultdict, deque
from collections.abc import Iterator

from springtide.engine.presentation import Shortcut
from springtide.engine.state import State
from springtide.games.ahoy import agenda
from springtide.games.ahoy import events as e
from springtide.games.ahoy.board.clicks import clicks
from springtide.games.ahoy.reading import STEPS
from springtide.games.ahoy.view import View
from springtide.games.wording import counted

_HARM = (e.SlotDamaged, e.LauncherUnloaded, e.ComradesRemoved, e.FigureRemoved)


def shortcuts(state: State) -> Iterator[Shortcut]:
    view: View = state.view(state.actor)
    match view.agenda.steps[-1]:
        case agenda.Turn():
            yield from _placements(state, view)
        case agenda.Voyage(leg="helm") as voyage:
            yield from _paths(state, voyage)


def _placements(state: State, view: View) -> Iterator[Shortcut]:
    """A die that fits as it lies is not offered turned. The action, clicked first, offers that."""
    seat = state.actor
    for action in state.legal_moves():
        if not (spots := clicks(view, str(action))) or spots[0].startswith("plan-"):
            continue
        after, words = state.copy(), state.describe(action)
        for event in after.apply(action):
            if isinstance(event, e.DiePlaced | e.DieSpent):
                gesture = f"die-{seat}-{event.rolled}", *spots
                if event.gold:
                    words = (
                        f"Turn the {event.rolled} to {event.value} for {event.gold} gold. {words}"
                    )
                yield Shortcut((str(action),), gesture, words, asks=event.gold > 0)
        if not isinstance(after.view(seat).agenda.steps[-1], agenda.Placement | agenda.Cost):
            continue
        by_die = defaultdict(list)
        for move in map(str, after.legal_moves()):
            by_die[move.split()[1]].append(move)
        for die, moves in by_die.items():
            for move in [f"die {die}"] if f"die {die}" in moves else moves:
                gesture, is_turned = (f"die-{seat}-{die}", *spots), move != f"die {die}"
                yield Shortcut((str(action), move), gesture, after.describe(move), asks=is_turned)


def _paths(start: State, voyage: agenda.Voyage) -> Iterator[Shortcut]:
    """The shortest way to each space. Any harm, and any other decision, ends a way."""
    seat, helm = start.actor, (voyage.figure, "helm")
    reached = {start.view(seat).figures[voyage.figure]}
    waiting = deque([(start, tuple[str, ...]())])
    while waiting:
        state, path = waiting.popleft()
        for heading in (move for move in map(str, state.legal_moves()) if move in STEPS):
            after = state.copy()
            events = after.apply(heading)
            moved = [one for one in events if isinstance(one, e.FigureMoved)]
            if not moved or moved[-1].space in reached:
                continue
            reached.add(space := moved[-1].space)
            moves, view = (*path, heading), after.view(seat)
            step = view.agenda.steps[-1]
            is_same = isinstance(step, agenda.Voyage) and (step.figure, step.leg) == helm
            if is_same and not any(isinstance(one, _HARM) for one in events):
                waiting.append((after, moves))
                # At the edge of the map it may want to explore.
                if "stop" in map(str, after.legal_moves()) and not after.game.facts(view).exits:
                    moves += ("stop",)
            if len(moves) > 1:
                words = f"Go to {space}, in {counted(len(path) + 1, 'step')}"
                yield Shortcut(moves, (f"space-{space}",), words)
