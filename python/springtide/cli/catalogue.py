"""`springtide games` and `springtide components`."""

import sys
from typing import Any

import msgspec

from springtide._util.schema import allowed_values
from springtide.cli import common
from springtide.engine.components import components_path
from springtide.games.registry import game_ids, load, title_of


def games(as_json: common.JsonFlag = False) -> None:
    """List the games and their options."""
    entries = [_entry(game) for game in game_ids()]
    if as_json:
        common.print_json({"games": entries})
        return
    out = common.console()
    for entry in entries:
        out.print(f"{entry['id']}: {entry['name']} ({entry['credit']})", style="bold")
        out.print(f"  {entry['summary']}")
        if entry["caveat"]:
            out.print(f"  Note: {entry['caveat']}")
        for name, option in entry["options"].items():
            default = msgspec.json.encode(option["default"]).decode().replace('"', "")
            unless = "" if option["default"] is None else f" (default {default})"
            out.print(f"    {name}: {option['allowed']}{unless}")
        out.print()
    out.print("Set an option with --option KEY=VALUE. Every game also takes components=FILE,")
    out.print("and a change to a component by its dotted key; see `springtide components`.")


def components(game: common.GameArgument) -> None:
    """Print a game's components, to edit and load with --option components=FILE."""
    sys.stdout.buffer.write(components_path(title_of(game)).read_bytes())
    sys.stdout.flush()


def _entry(game: str) -> dict[str, Any]:
    title, standard = title_of(game), load(game)
    return {
        "id": game,
        "name": title.name,
        "credit": title.credit,
        "summary": title.summary,
        "caveat": title.caveat,
        "revision": standard.revision,
        "options": {
            name: {"allowed": allowed, "default": getattr(standard.options, name)}
            for name, allowed in allowed_values(title.options).items()
        },
    }
