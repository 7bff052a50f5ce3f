"""Keeps other web sites out, whether they post to the server or point their own name at it."""

import ipaddress
import re
from collections.abc import Iterable

from litestar.datastructures import Headers, MutableScopeHeaders
from litestar.response.base import ASGIResponse
from litestar.types import ASGIApp, Message, Receive, Scope, Send
from msgspec.json import encode

_HOST = re.compile(r"(?:\[(?P<address>[0-9a-f:.]+)\]|(?P<name>[a-z0-9._-]+))(?::[0-9]{1,5})?")

_HEADERS = {
    "content-security-policy": (
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
        " object-src 'none'"
    ),
    "cache-control": "no-store",
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
}


class Guard:
    """Wraps the whole application, so that even a path that does not exist is checked."""

    def __init__(self, app: ASGIApp, names: Iterable[str], *, any_address: bool) -> None:
        """`any_address` admits every numeric address, none of which another site can rebind."""
        self._app = app
        self._names = {"localhost", *(name.lower() for name in names)}
        self._any_address = any_address

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableScopeHeaders.from_message(message).update(_HEADERS)
            await send(message)

        problem = self._problem(Headers.from_scope(scope), scope["path"])
        if problem is None:
            await self._app(scope, receive, send_guarded)
        else:
            refusal = ASGIResponse(body=encode({"error": problem}), status_code=403)
            await refusal(scope, receive, send_guarded)

    def _problem(self, headers: Headers, path: str) -> str | None:
        host = headers.get("host", "").lower()
        if not self._is_ours(host):
            return "This server does not answer to that name. Start it with --allow-host NAME."
        own_origins = (f"http://{host}", f"https://{host}")
        is_foreign = headers.get("origin", own_origins[0]).lower() not in own_origins
        # A link from another site may open the page, but nothing there may call the server.
        is_called = headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
        if is_foreign or (is_called and path.startswith("/api/")):
            return "Requests from other sites are refused."
        return None

    def _is_ours(self, host: str) -> bool:
        if (parts := _HOST.fullmatch(host)) is None:
            return False
        name = parts["address"] or parts["name"]
        try:
            address = ipaddress.ip_address(name)
        except ValueError:
            return name in self._names
        return address.is_loopback or self._any_address or name in self._names
