"""What the signs on the map mean, for the factions that are playing."""

from functools import cache

from springtide.games import svg
from springtide.games.ahoy.board import art
from springtide.games.ahoy.reading import owner_of
from springtide.games.ahoy.words import title

_KINDS = {
    "bluefin": ("patrol", "stronghold"),
    "blackfish": ("patrol", "veteran"),
    "mollusk": ("comrade", "cutter", "gunship"),
    "shellfire": ("comrade", "launcher"),
}


@cache
def panel(names: tuple[str, ...]) -> svg.Panel:
    owners = [owner_of(names, seat) for seat in range(len(names))]
    kinds = {"flagship": owners[0]} | {kind: one for one in owners for kind in _KINDS.get(one, ())}
    signs = {
        "Fog": svg.at(0, 0, art.FOG, scale=0.6),
        "Wreckage": svg.at(0, 2, art.WRECKAGE, scale=0.75),
        "Harbor": svg.at(0, 0, art.HARBOR, scale=0.7),
        "Current": svg.at(0, 0, art.current("east"), scale=0.6),
        "Sandbar": art.sandbar(48),
        "Tailwind": svg.at(0, -2, art.tailwind(4), scale=0.9),
        "Treasure": svg.counter(0, 0, 2, "gold", 12),
        "Wealth": art.wealth(3, 26),
        "Control": svg.at(
            0, 0, art.control("blue", 2, True), art.control("yellow", 1, False), scale=0.56
        ),
        "Loaded": art.CANNONBALL,
    }
    for kind, owner in kinds.items():
        signs[title(kind)] = svg.at(0, 1, art.figure(names, owner, kind), scale=0.75)
    entries = (
        svg.at(
            44 + n % 5 * 68,
            56 + n // 5 * 58,
            svg.rect(-30, -19, 60, 38, rx=6, fill="sea"),
            sign,
            svg.text(0, 28, name, 12, anchor="middle", fit=64),
        )
        for n, (name, sign) in enumerate(signs.items())
    )
    return svg.framed("key", "Key", 42 + (len(signs) + 4) // 5 * 58, *entries)
