"""Checks on the plain arguments of public calls."""

import operator
from typing import Any

from springtide.errors import UsageError

LARGEST_SEED = 2**128 - 1


def shown(value: object, limit: int = 60) -> str:
    """A user's value as it can safely stand in a message: escaped, and not too long."""
    try:
        text = repr(value)
    except ValueError:  # an integer with too many digits to print
        return "a huge number"
    return text if len(text) <= limit else text[: limit - 3] + "..."


def printable(text: str) -> str:
    """Text with control characters spelled out, so that it cannot drive a terminal."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)


def whole_number(name: str, value: Any, least: int, most: int) -> int:
    """The value as an int, which must lie in the range. NumPy's integers count; bools do not."""
    try:
        number = operator.index(value)
    except TypeError:
        number = None
    if number is None or isinstance(value, bool) or not least <= number <= most:
        top = "2**128 - 1" if most == LARGEST_SEED else f"{most:,}"
        raise UsageError(f"{name} must be a whole number from {least} to {top}, not {shown(value)}")
    return number


def checked_seed(seed: Any) -> int:
    if type(seed) is int and 0 <= seed <= LARGEST_SEED:
        return seed
    return whole_number("a seed", seed, 0, LARGEST_SEED)
