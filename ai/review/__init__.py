"""Where a game was won and lost: winning chances, mistakes and luck."""

from springtide.ai.review.explaining import judge_move
from springtide.ai.review.report import page, plot
from springtide.ai.review.results import Judgement, Luck, Review, Side, Summary
from springtide.ai.review.reviewing import review

__all__ = ["Judgement", "Luck", "Review", "Side", "Summary", "judge_move", "page", "plot", "review"]
