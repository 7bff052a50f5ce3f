"""What a person is asked, what they can click, and why they cannot click the rest."""

import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import accumulate, takewhile

from springtide.engine.move import Move
from springtide.engine.state import CHANCE, State
from springtide.errors import IllegalMoveError
from springtide.web.messages import Offer, Turn

_MOST_REASONS = 2


def turn(state: State, viewer: int | None) -> Turn:
    """What the actor is asked, and what it may answer for all that the viewer knows."""
    game, view, actor = state.game, state.view(viewer), state.actor
    known_to = viewer if game.has_secrets else None
    moves = state.possible_moves(known_to)
    notations = list(map(str, moves))
    words = [state.supposing(move, known_to).describe(move) for move in moves]
    # The box prints no number on a card that the notation knows by one.
    is_numbered = actor == CHANCE and all(
        one[-1].isdigit() and " " in one[-3:] for one in notations
    )
    labels = notations
    if actor == CHANCE:
        labels = [
            printed if is_numbered or _letters(printed) == _letters(typed) else typed
            for printed, typed in zip(_differences(words), _differences(notations), strict=True)
        ]
    offers = [
        Offer(move, told, game.title.clicks(game, view, move), label)
        for move, told, label in zip(notations, words, labels, strict=True)
    ]
    if actor is None or actor == CHANCE:
        return Turn(state.question(), offers, None, is_known=False)
    world = state if known_to is None else state.resample(known_to, 0)
    shortcuts = [
        Offer(moves[0], told, clicks, moves[0], moves[1:], asks)
        for moves, clicks, told, asks in game.title.shown_board.shortcuts(world)
    ]
    lessons = game.title.guide.lessons(game, view)
    return Turn(state.question(), offers, actor, known_to in (None, actor), shortcuts, lessons)


def _differences(phrases: Sequence[str]) -> list[str]:
    """Without the words that they all begin with."""
    split = [phrase.split() for phrase in phrases]
    columns = zip(*(words[:-1] for words in split), strict=False)
    shared = len(list(takewhile(lambda column: len(set(column)) == 1, columns)))
    return [" ".join(words[shared:]) for words in split]


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name.casefold())))


def why_not(state: State, viewer: int | None, chosen: Sequence[str], spots: Sequence[str]) -> str:
    """Why a click on a spot makes no move: the refusals of the moves that it would make."""
    game, actor = state.game, state.actor
    if actor is None:
        return "The game is over."
    who = "Chance" if actor == CHANCE else game.seat_names[actor]
    must = f"{who} must now {state.question()}."
    possible = state.possible_moves(viewer)
    beginnings = {one for move in possible for one in _beginnings(move)}
    by_clicks = list(_clicks_of_every_move(state, viewer))
    for wanted in ((*before, spot) for spot in spots for before in (chosen, ())):
        meant = [move for move, clicks in by_clicks if clicks[: len(wanted)] == wanted]
        if chosen and any(move in possible for move in meant):
            return "That does not go with what you have chosen. Click your choice again to drop it."
        # The person most likely meant what begins as a legal move does.
        likeness = {move: len(beginnings.intersection(_beginnings(move))) for move in meant}
        most = max(likeness.values(), default=0)
        meant = [move for move in meant if likeness[move] == most]
        reasons: dict[str, str] = {}
        for move in meant:
            if (cause := _cause(state, viewer, move)) and "must now" not in cause:
                reasons.setdefault(cause, f"{who} cannot play '{move}': {cause}.")
        if reasons:
            return "\n".join(list(reasons.values())[:_MOST_REASONS])
    return f"That makes no move now. {must}"


def _beginnings(move: Move) -> Iterator[str]:
    return accumulate(str(move).split(), "{} {}".format)


def _clicks_of_every_move(
    state: State, viewer: int | None
) -> Iterator[tuple[Move, tuple[str, ...]]]:
    game, view = state.game, state.view(viewer)
    for move in game.moves:
        # A board need only know the clicks of legal moves, and others may name what is not there.
        with suppress(LookupError, ValueError):
            yield move, game.title.clicks(game, view, str(move))


def _cause(state: State, viewer: int | None, move: Move) -> str | None:
    try:
        if viewer is None:
            state.native.describe(move)
        else:
            state.native.supposing(move, viewer)
    except IllegalMoveError as refusal:
        return str(refusal)
    return None
