"""The spots that make each of Rising Tide's moves."""

from collections.abc import Sequence

from springtide.games.rising_tide.view import View


def _id(words: Sequence[str]) -> str:
    """A noun's id, from its notation. A slash parts the two sides of a border."""
    return "_".join(words).replace("_/_", "-")


def clicks(names: Sequence[str], view: View, move: str) -> tuple[str, ...]:
    actor = view.agenda.actor
    if actor is None or actor < 0:
        return ()
    seats = {name.lower(): seat for seat, name in enumerate(names)}
    words = str(move).split()
    match words:
        case ["pump", *region, "and", "here"] | ["shift", _, *region]:
            return (f"region-{_id(region)}",)
        case ["drive" | "return" | "pump" | "drain" | "choose", *region]:
            return (f"region-{_id(region)}",)
        case ["move", "port" | "station", "from", *region]:
            return (f"region-{_id(region)}",)
        case ["station", *_]:
            return (f"region-{_id(words[words.index('pumps') + 1 :])}",)
        case ["sail", *region]:
            return f"card-{actor}-{_id(region)}", f"region-{_id(region)}"
        case ["charter", *region]:
            return f"card-{actor}-{view.players[actor].region}", f"region-{_id(region)}"
        case ["ferry", *region]:
            return f"pawn-{actor}", f"region-{_id(region)}"
        case ["send", pawn, "to", *region]:
            return f"pawn-{seats[pawn]}", f"region-{_id(region)}"
        case ["dike" | "break", *border] | ["move", "dike", "from", *border]:
            return (f"dike-{_id(border)}",)
        case ["build", "port" | "station" as piece]:
            return (f"supply-{piece}",)
        case ["build", *structure]:
            return (f"structure-{_id(structure)}",)
        case ["give", *card, "to", receiver]:
            return f"card-{actor}-{_id(card)}", f"pawn-{seats[receiver]}"
        case ["take", *card, "from", giver]:
            return (f"card-{seats[giver]}-{_id(card)}",)
        case ["reclaim", *card]:
            return (f"discard-{_id(card)}",)
        case ["populate", "with", *card]:
            return f"card-{actor}-{_id(card)}", f"region-{view.players[actor].region}"
        case ["play" | "discard" | "offer", *card]:
            return (f"card-{actor}-{_id(card)}",)
        case ["swap", one, "and", other] | ["from", one, "to", other]:
            return f"role-{seats[one]}", f"role-{seats[other]}"
    return ()
