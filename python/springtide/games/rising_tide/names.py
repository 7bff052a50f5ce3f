"""Rising Tide's ids as they are printed."""

from springtide.games.rising_tide.nouns import Border

_SMALL_WORDS = {"en", "van", "voor", "de", "the", "on"}
_PRINTED = {
    "fryslan": "Fryslân",
    "voorne_putten": "Voorne-Putten",
    "goeree_overflakkee": "Goeree-Overflakkee",
    "schouwen_duiveland": "Schouwen-Duiveland",
    "zuid_beveland": "Zuid-Beveland",
    "zeeuws_vlaanderen": "Zeeuws-Vlaanderen",
    "west_brabant": "West-Brabant",
    "oost_brabant": "Oost-Brabant",
    "calm_before_the_storm": "The Calm Before the Storm",
    "little_dutch_boy": "The Little Dutch Boy",
    "dutch_created_the_netherlands": "...But the Dutch Created the Netherlands",
    "station": "pumping station",
    "port": "port",
}


def printed(name: str) -> str:
    """The name of a region, card, role, piece, structure or objective."""
    first, *rest = name.split("_")
    words = [first.title(), *(word if word in _SMALL_WORDS else word.title() for word in rest)]
    return _PRINTED.get(name) or " ".join(words).replace("Ij", "IJ")


def sides(border: Border) -> list[str]:
    return border.split("-")


def between(border: Border) -> str:
    return "between " + " and ".join(map(printed, sides(border)))
