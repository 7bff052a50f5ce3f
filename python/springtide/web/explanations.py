"""Hints, verdicts and reviews as a page shows them: in words, and with their spots on the board."""

from collections.abc import Sequence

from msgspec import Struct, to_builtins

from springtide.ai.continuations import Step, spots_of
from springtide.ai.hints import figures, hint
from springtide.ai.review import Judgement, Review, words
from springtide.ai.review.analyst import Analyst
from springtide.engine.state import CHANCE, State
from springtide.log import Log


class Traced(Struct, frozen=True):
    """One move of a line."""

    who: str
    colour: str
    move: str
    words: str
    spots: tuple[str, ...]


class Candidate(Struct, frozen=True):
    move: str
    chance: float | None
    figures: str
    line: list[Traced]
    is_equal: bool = False
    why: str | None = None


class Evaluation(Struct, frozen=True):
    summary: str
    advice: list[Candidate]


class Verdict(Struct, frozen=True):
    n: int
    seat: int
    verdict: str
    headline: str
    played: Candidate
    better: Candidate
    contrast: str


def advice(state: State) -> list[Candidate]:
    """The adviser is handed only what the seat knows, and nothing from the game's seed."""
    return [
        Candidate(
            one.move,
            one.chance,
            figures(state.game, one.chance, one.lead),
            _traced(state, one.line),
            one.is_equal,
            one.contrast or one.plan,
        )
        for one in hint(state)
    ]


def evaluation(state: State, viewer: int | None) -> Evaluation:
    """Advice for the actor if the viewer knows its cards, or else the chances at a glance."""
    game, actor = state.game, state.actor
    if actor is not None and actor != CHANCE and viewer in (None, actor):
        best, *_ = found = advice(state)
        if best.chance is not None:
            return Evaluation(f"Best: {best.move}. {best.figures}.", found)
    analyst = Analyst(game, 1000, None)
    chances = zip(analyst.sides, analyst.chances(state, viewer or 0, 0), strict=True)
    return Evaluation(", ".join(f"{side.name} {chance:.0%}" for side, chance in chances), [])


def verdict(state: State, judgement: Judgement) -> Verdict:
    """`state` is the position before the move."""
    game, best = state.game, judgement.chance
    worse, better = words.prospects(game, judgement)
    return Verdict(
        judgement.n,
        judgement.seat,
        judgement.verdict,
        f"{game.seat_names[judgement.seat]}: {words.verdict(judgement)}",
        Candidate(
            judgement.move, best - judgement.loss, worse, _traced(state, judgement.played_line)
        ),
        Candidate(judgement.better, best, better, _traced(state, judgement.better_line)),
        judgement.contrast,
    )


def review(log: Log, found: Review) -> object:
    return to_builtins(
        {
            "moves": len(log),
            "sides": found.sides,
            "colours": [log.game.title.seat_colour(log.game, one.seats[0]) for one in found.sides],
            "chances": [[round(chance, 3) for chance in row] for row in found.chances],
            "judgements": [verdict(log.state_at(one.n - 1), one) for one in found.findings],
            "summaries": found.summaries,
        }
    )


def _traced(state: State, line: Sequence[Step]) -> list[Traced]:
    game = state.game
    return [
        Traced(
            game.seat_names[step.seat] + ", perhaps" * step.is_guess,
            game.title.seat_colour(game, step.seat),
            step.move,
            step.words,
            spots,
        )
        for step, spots in zip(line, spots_of(state, line), strict=True)
    ]
