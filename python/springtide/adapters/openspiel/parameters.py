"""A game's options as OpenSpiel's parameters, which are single numbers, flags and words."""

import re
from collections.abc import Mapping

from msgspec import ValidationError, convert
from msgspec.structs import asdict, fields

from springtide._util.arguments import shown
from springtide.engine.game import Game
from springtide.engine.title import Title
from springtide.errors import UsageError
from springtide.games.registry import configure

Parameters = dict[str, bool | int | str]

_MOST_SEATS = 5


def parameters_of(options: Mapping[str, object], components: str = "") -> Parameters:
    """A list is joined by plus signs, since commas part the parameters in a game's name."""
    parameters: Parameters = {"components": components}
    for key, value in options.items():
        if isinstance(value, tuple):
            parameters[key] = "+".join(value)
        elif isinstance(value, bool | int | str):
            parameters[key] = value
    return parameters


def default_parameters(title: Title) -> Parameters:
    """Every list is empty, so that it can follow from the number of players."""
    options = asdict(title.options())
    return parameters_of({key: () if type(one) is tuple else one for key, one in options.items()})


def game_for(title: Title, parameters: Parameters) -> Game:
    """OpenSpiel fills in the defaults, which are taken out again so that one option can set
    another."""
    defaults, standard = default_parameters(title), asdict(title.options())
    options: dict[str, object] = {}
    for field in fields(title.options):
        value = parameters.get(field.name, defaults[field.name])
        if value != defaults[field.name]:
            is_list = isinstance(standard[field.name], tuple)
            options[field.name] = re.split(r"\s*[+,]\s*", str(value)) if is_list else value
    components = str(parameters.get("components", ""))
    if re.search(r"[(),=\n]", components):
        raise UsageError(
            f"OpenSpiel cannot store the path {shown(components)} in a game's name:"
            " use one without brackets, commas or equals signs"
        )
    return configure(title.id, options, components or None)


def player_counts(title: Title) -> list[int]:
    counts = []
    for players in range(1, _MOST_SEATS + 1):
        try:
            convert({"players": players}, title.options)
        except ValidationError:
            continue
        counts.append(players)
    return counts
