"""Who sits in each seat of a game, and what its log calls them."""

from collections.abc import Sequence

from springtide.ai.specs import is_bot
from springtide.log.records import Header


def people(header_or_players: Header | Sequence[str]) -> tuple[int, ...]:
    """The seats in which a person sits. Any name but a known bot's, such as `Ann`, is a person's.

    A bot that is mistaken for a person only has secrets kept from it, which is the safe mistake.
    """
    if isinstance(header_or_players, Header):
        is_from_the_arena = header_or_players.arena is not None
        return () if is_from_the_arena else people(header_or_players.players)
    return tuple(seat for seat, name in enumerate(header_or_players) if not is_bot(name))
