"""One seed for a game, and the many that come from it."""

import os
from hashlib import blake2b

from springtide._util.arguments import checked_seed


def seed_or_random(seed: int | None) -> int:
    return int.from_bytes(os.urandom(16)) if seed is None else checked_seed(seed)


def derive(seed: int, *purpose: str | int) -> int:
    """A 128-bit seed for one purpose. It tells nothing about `seed` or its other uses."""
    label = "/".join(map(str, purpose)).encode()
    return int.from_bytes(blake2b(label, key=seed.to_bytes(16), digest_size=16).digest())
