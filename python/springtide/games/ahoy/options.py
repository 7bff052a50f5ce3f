"""Ahoy's options: who sits where (AH-3.1, AH-18.1)."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import force_setattr

from springtide.engine.structs import Checked
from springtide.games.ahoy.nouns import Faction, Side

SIDES: dict[Faction, Side | None] = {
    "bluefin": "blue",
    "blackfish": "blue",
    "mollusk": "yellow",
    "shellfire": "yellow",
    "smuggler": None,
}

_DEFAULTS: dict[int, tuple[Faction, ...]] = {
    2: ("blackfish", "shellfire"),
    3: ("blackfish", "smuggler", "shellfire"),
    4: ("blackfish", "smuggler", "shellfire", "smuggler"),
}
_SEATINGS = {
    2: "Blue, Yellow",
    3: "Blue, smuggler, Yellow",
    4: "Blue, smuggler, Yellow, smuggler; or for teams Blue, Yellow, other Blue, other Yellow",
}


class Options(Checked, frozen=True):
    """Either may be left out, and is then filled in from the other."""

    players: Annotated[int, Meta(ge=2, le=4)] | None = None
    factions: Annotated[tuple[Faction, ...], Meta(min_length=2, max_length=4)] | None = None

    def __post_init__(self) -> None:
        factions = self.factions or _DEFAULTS[self.players or 2]
        if self.players not in (None, len(factions)):
            raise ValueError(f"players is {self.players}, but {len(factions)} factions are named")
        sides = [SIDES[faction] for faction in factions]
        is_teams = sides == ["blue", "yellow"] * 2 and len(set(factions)) == 4
        if not is_teams and sides != [SIDES[faction] for faction in _DEFAULTS[len(factions)]]:
            raise ValueError(
                f"{len(factions)} factions sit in the order {_SEATINGS[len(factions)]}."
                " Blue is bluefin or blackfish, and Yellow is mollusk or shellfire (AH-3.1)"
            )
        force_setattr(self, "players", len(factions))
        force_setattr(self, "factions", factions)

    @property
    def is_teams(self) -> bool:
        return self.players == 4 and "smuggler" not in (self.factions or ())
