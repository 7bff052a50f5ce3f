"""`springtide serve`."""

import logging
import os
import sys
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from springtide.ai.specs import key_values
from springtide.cli import common
from springtide.errors import LogError


def serve(
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", help="With 0, any that is free.")
    ] = 8642,
    data: Annotated[
        Path, typer.Option(metavar="FOLDER", help="Where the games' logs are kept.")
    ] = Path("springtide-games"),
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="With 0.0.0.0, your network can join.")
    ] = "127.0.0.1",
    allow_host: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Another name to answer to.")
    ] = None,
    players: Annotated[
        list[str] | None,
        typer.Option("--player", metavar="NAME=PLAYER", help="Offer a bot or weights of your own."),
    ] = None,
    browser: Annotated[
        bool, typer.Option("--open/--no-open", help="Open the page in your browser.")
    ] = True,
    links: Annotated[
        bool, typer.Option("--links", help="Print the seat links of live games, and serve nothing.")
    ] = False,
) -> None:
    """Play, replay and review in a browser."""
    # The server's libraries are slow to import.
    from springtide.web.folder import Folder
    from springtide.web.server import Server, url_of

    out = common.console()
    if links:
        common.print_lines(out, _links(data, url_of(host, port)) or [f"No game in {data} is live."])
        return
    logging.basicConfig(format="error: %(message)s", level=logging.ERROR)
    server = Server(
        Folder(data), host, port, allow_host or [], key_values(players or [], "--player")
    )
    lines = [f"Springtide is at {server.url}", f"Games are kept in {data.resolve()}. Ctrl-C stops."]
    if not server.is_private:
        lines.append("Anyone who can reach it can start games and see finished ones.")
    common.print_lines(out, lines)
    if browser and _has_desktop():
        threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
    with suppress(KeyboardInterrupt):  # the usual way to stop, and nothing is lost
        server.run()


def _has_desktop() -> bool:
    """Without one, a text browser would take over the terminal."""
    has_display = sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY"} & set(os.environ)
    return sys.stdout.isatty() and bool(has_display)


def _links(data: Path, url: str) -> list[str]:
    from springtide.web.folder import Folder
    from springtide.web.server import seat_link
    from springtide.web.stored_game import StoredGame

    lines = []
    for entry, _ in Folder(data).newest_first() if data.exists() else []:
        with suppress(LogError):  # the lobby lists a damaged log as such
            stored = StoredGame(entry, entry.read())
            if stored.is_live and stored.keys:
                game = stored.log.game
                lines.append(f"{game.title.name}, {len(stored.log)} moves, {entry.path.name}")
                lines += [
                    f"  {game.seat_names[s]}: {seat_link(url, stored, s)}" for s in stored.keys
                ]
    return lines
