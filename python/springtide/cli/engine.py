"""`springtide engine`."""

import os
import sys
from typing import Annotated

import typer

from springtide.cli import common


def engine(player: Annotated[str, typer.Argument(metavar="PLAYER", help=common.BOTS_HELP)]) -> None:
    """Serve a player over the engine protocol, on standard input and output."""
    from springtide.ai.protocol.serving import serve_engine

    # What a bot prints must not pass for a message.
    with os.fdopen(os.dup(1), "wb") as replies:
        os.dup2(2, 1)
        serve_engine(player, sys.stdin.buffer, replies)
