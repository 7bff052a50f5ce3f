"""The files of the page."""

from functools import cache
from pathlib import Path

from springtide.games.svg import STYLE

MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


@cache
def assets() -> dict[str, str]:
    """Each file's text by its name. A request picks from these, and never opens a file."""
    files = (Path(__file__).parent / "page").iterdir()
    texts = {file.name: file.read_text("utf-8") for file in files if file.suffix in MEDIA_TYPES}
    return {**texts, "pieces.css": STYLE}
