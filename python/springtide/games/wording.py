"""Small helpers for narration."""

from collections.abc import Iterable


def counted(count: int, thing: str) -> str:
    """`1 point`, `2 points`."""
    return f"{count} {thing}{'' if count == 1 else 's'}"


def listed(things: Iterable[str], otherwise: str = "nothing") -> str:
    """`a`, `a and b`, `a, b and c`."""
    *rest, last = list(things) or [otherwise]
    return f"{', '.join(rest)} and {last}" if rest else last
