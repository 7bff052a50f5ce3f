"""Keeps other web sites out, whether they post to the server or point their own name at it."""

import ipaddress
import re
from collections.abc import Iterable

from litestar.datastructures import Headers, MutableScopeHeaders
from litestar.response.base import ASGIResponse
from litestar.types import ASGIApp, Message, Receive, Scope, Send
from msgspec.json import encode

from springtide._util.arguments import shown
from springtide.errors import UsageError

_HOST = re.compile(r"(?:\[(?P<address>[0-9a-f:.]+)\]|(?P<name>[a-z0-9._-]+))(?::[0-9]{1,5})?")

# A browser sends these to another site only after a CORS preflight, which is never granted.
_PREFLIGHTED_TYPES = ("application/json", "application/octet-stream")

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

    def __init__(
        self, app: ASGIApp, own_names: Iterable[str], allowed: Iterable[str], *, any_address: bool
    ) -> None:
        """`any_address` admits every numeric address, none of which another site can rebind."""
        self._app = app
        self._allowed = set(allowed)
        self._names = {"localhost", *map(str.lower, own_names), *self._allowed}
        self._any_address = any_address

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableScopeHeaders.from_message(message).update(_HEADERS)
            await send(message)

        problem = self._problem(scope)
        if problem is None:
            await self._app(scope, receive, send_guarded)
        else:
            refusal = ASGIResponse(body=encode({"error": problem}), status_code=403)
            await refusal(scope, receive, send_guarded)

    def _problem(self, scope: Scope) -> str | None:
        headers = Headers.from_scope(scope)
        if not self._is_ours(headers.get("host", "")):
            return "This server does not answer to that name. Start it with --allow-host NAME."
        # A link from another site may open the page, but nothing there may call the server.
        is_for_the_page = scope["path"] == "/" or scope["path"].startswith("/page/")
        is_post = scope.get("method") == "POST"
        if not is_for_the_page and not self._is_from_our_page(headers, is_post):
            return (
                "Requests from other sites are refused. If this is the server's own page, behind"
                " a proxy, start the server with --allow-host and the name in the address bar."
            )
        return None

    def _is_from_our_page(self, headers: Headers, is_post: bool) -> bool:
        """A proxy may have changed `Host`, so that it no longer matches our own page's `Origin`."""
        # Only the browser can set this header. It does so over HTTPS and on loopback.
        site = headers.get("sec-fetch-site", "none")
        if site != "none":
            return site == "same-origin"
        host, origin = headers["host"].lower(), headers.get("origin", "").lower()
        authority = origin.partition("://")[2]
        if not origin or authority == host:
            return True
        name = _name_in(authority)
        if name not in self._allowed or host.startswith(f"{name}:"):
            return False
        # The proxy's port is unknown, and another port of its machine may serve another site.
        is_preflighted = headers.get("content-type") in _PREFLIGHTED_TYPES
        return authority == name or is_preflighted or not is_post

    def _is_ours(self, host: str) -> bool:
        if (name := _name_in(host)) is None:
            return False
        try:
            address = ipaddress.ip_address(name)
        except ValueError:
            return name in self._names
        return address.is_loopback or self._any_address or name in self._names


def allowed_name(given: str) -> str:
    """People also give a whole URL, as the address bar shows it, or a bare IPv6 address."""
    authority = given.split("://")[-1].partition("/")[0]
    name = _name_in(authority) or _name_in(f"[{authority}]")
    if name is None:
        raise UsageError(f"--allow-host takes one name, such as games.example, not {shown(given)}")
    return name


def _name_in(host: str) -> str | None:
    """The name or address in `NAME` or `NAME:PORT`, if that is well formed."""
    parts = _HOST.fullmatch(host.lower())
    return None if parts is None else parts["address"] or parts["name"]
