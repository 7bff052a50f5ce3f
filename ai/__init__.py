"""The players, and matches between them."""

from springtide.ai.expert import Expert
from springtide.ai.hints import hint
from springtide.ai.mcts import Mcts
from springtide.ai.players import Player
from springtide.ai.search_results import MoveReport, SearchResult
from springtide.ai.specs import player

__all__ = ["Expert", "Mcts", "MoveReport", "Player", "SearchResult", "hint", "player"]
