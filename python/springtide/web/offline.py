"""A game as one HTML file that steps through it with no server and no network."""

import gzip
import re
from base64 import b64encode
from hashlib import sha256
from html import escape

import msgspec

from springtide.ai.review import Review
from springtide.log import Log
from springtide.web import explanations, story
from springtide.web.assets import assets

_STYLES = ("base.css", "table.css", "board.css", "narrow.css", "review.css", "pieces.css")
_ENTRY = "offline.js"
_IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w-]+\.js)";\n', re.MULTILINE)
_BEFORE_A_GROUP = re.compile(r"(?=<g[ >])")


def replay_page(log: Log, seat: int | None, review: Review | None = None) -> str:
    """With a seat, the file holds only what that seat saw. It never holds the seed."""
    seat = log.viewer(seat)
    game = _game(log, seat) | {"review": review and explanations.review(log, review)}
    script = "".join(_modules(_ENTRY, set()))
    style = "\n".join(assets()[name] for name in _STYLES)
    packed = b64encode(gzip.compress(msgspec.json.encode(game), mtime=0)).decode()
    policy = f"default-src 'none'; script-src {_digest(script)}; style-src {_digest(style)}"
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<title>{escape(log.game.title.name)}: a replay</title>
<style>{style}</style>
</head>
<body>
<noscript>This replay needs JavaScript.</noscript>
<script id="game" type="text/plain">{packed}</script>
<script type="module">{script}</script>
</body>
</html>
"""


def _game(log: Log, seat: int | None) -> dict[str, object]:
    """Positions differ little, so each piece of markup and each panel is stored once."""
    pieces: dict[str, int] = {}
    panels: dict[tuple[int, ...], int] = {}

    def stored(svg: str) -> int:
        parts = tuple(pieces.setdefault(part, len(pieces)) for part in _BEFORE_A_GROUP.split(svg))
        return panels.setdefault(parts, len(panels))

    steps = story.Story(log, seat).steps()
    positions = {}
    for step in steps:
        position = story.position(log, step.n, seat)
        fields = msgspec.structs.asdict(position)
        positions[step.n] = {**fields, "panels": [stored(svg) for svg in position.panels]}
    return {
        "title": log.game.title.name,
        "seats": story.seats(log),
        "viewer": seat,
        "steps": steps,
        "positions": positions,
        "panels": list(panels),
        "pieces": list(pieces),
    }


def _modules(name: str, taken: set[str]) -> list[str]:
    """A module of the page after those that it imports, all fit to share one scope."""
    if name in taken:
        return []
    taken.add(name)
    source = assets()[name]
    needed = [text for other in _IMPORT.findall(source) for text in _modules(other, taken)]
    return [*needed, re.sub(r"(?m)^export ", "", _IMPORT.sub("", source))]


def _digest(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"
