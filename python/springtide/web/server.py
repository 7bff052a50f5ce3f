"""Listening, and stopping cleanly."""

import ipaddress
import socket
from collections.abc import Mapping, Sequence

import uvicorn

from springtide.errors import SpringtideError
from springtide.web.folder import Folder
from springtide.web.game_store import GameStore
from springtide.web.guard import Guard, allowed_name
from springtide.web.routes import application
from springtide.web.seating import House
from springtide.web.stored_game import StoredGame


class Server(uvicorn.Server):
    """It listens from the moment that it is made, and answers once `run` is called."""

    def __init__(
        self,
        folder: Folder,
        host: str,
        port: int,
        names: Sequence[str] = (),
        players: Mapping[str, str] = {},
    ) -> None:
        house = House(players)
        allowed = [allowed_name(name) for name in names]
        self.listener = _listen(host, port)
        address, port = self.listener.getsockname()[:2]
        self.is_private = ipaddress.ip_address(address).is_loopback
        self.url = url_of(host, port)
        self._store = GameStore(folder, house)
        machine = [] if self.is_private else [socket.gethostname(), f"{socket.gethostname()}.local"]
        guarded = Guard(
            application(self._store), [host, *machine], allowed, any_address=not self.is_private
        )
        config = uvicorn.Config(
            guarded,
            interface="asgi3",
            lifespan="off",
            ws="none",
            log_config=None,
            access_log=False,
            server_header=False,
            proxy_headers=False,
            timeout_keep_alive=60,
            timeout_graceful_shutdown=5,
        )
        super().__init__(config)

    def run(self, sockets: list[socket.socket] | None = None) -> None:
        super().run(sockets or [self.listener])

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Closing the games answers the pages that wait on them."""
        await self._store.close()
        await super().shutdown(sockets)


def url_of(host: str, port: int) -> str:
    name = socket.gethostname() if host in ("0.0.0.0", "::", "") else host
    return f"http://[{name}]:{port}/" if ":" in name else f"http://{name}:{port}/"


def seat_link(url: str, stored: StoredGame, seat: int) -> str:
    """The key follows `#`, so a browser puts it in no request line and no Referer."""
    return f"{url}#/{stored.entry.id}/{stored.keys[seat]}"


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, UnicodeError, TypeError) as failure:
        raise SpringtideError(
            f"cannot listen on {host} port {port}: {failure}. Choose another --port or --host"
        ) from None
    # Connections inherit this. Without it, an answer's body can wait 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
