"""Connect Four's options, and the shape and ranges of its components file."""

from typing import Annotated

from msgspec import Meta

from springtide.engine.structs import Checked

Side = Annotated[int, Meta(ge=4, le=7)]


class Options(Checked, frozen=True):
    players: Annotated[int, Meta(ge=2, le=2)] = 2


class Board(Checked, frozen=True):
    columns: Side
    rows: Side


class Components(Checked, frozen=True):
    board: Board
