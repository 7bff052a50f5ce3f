"""Ratings against fixed reference players. This folder also has their networks and ratings."""

from springtide.ai.ladder.rating import LadderRating, rate

__all__ = ["LadderRating", "rate"]
