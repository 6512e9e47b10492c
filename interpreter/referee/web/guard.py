"""The checks on every request (its Host header, its origin and its size), and the security headers of every reply."""

import asyncio
import ipaddress
import socket
from collections.abc import Callable
from typing import NamedTuple
from urllib.parse import parse_qs, urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from referee.web import limits

Posted = dict[str, list[str]]

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    # A link's secret is in its path, which this policy never sends. `no-referrer` would blank a form's Origin too.
    "Referrer-Policy": "strict-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}
_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip", "via")


class Address(NamedTuple):
    host: str  # the address that the server listens on
    url: str | None = None  # the address that visitors use, if the server is behind a proxy or a domain name

    @property
    def is_private(self) -> bool:
        return self.url is None and _is_loopback(self.host)

    def origin(self, port: int) -> str:
        """The start of the owner's link. A server that listens on every address goes by the machine's name."""
        number = _numeric(self.host)
        name = socket.gethostname().lower() if number and number.is_unspecified else self.host
        return self.url or f"http://{f'[{name}]' if ':' in name else name}:{port}"

    def accepts_host(self, host_header: str) -> bool:
        """Guards against DNS rebinding: a stranger can point their own name at this machine, but not an IP address."""
        name = _host_name(f"//{host_header}")
        known = (_host_name(self.origin(0)), self.host.lower())
        return bool(name) and (name in known or _is_loopback(name) or (not self.is_private and bool(_numeric(name))))

    def is_local(self, headers: Headers) -> bool:
        """Whether a request can only have come from this machine."""
        return self.is_private and not any(name in headers for name in _PROXY_HEADERS)


class Guard:
    def __init__(self, app: ASGIApp, address: Address, on_crash: Callable[[Exception], None]) -> None:
        self.app = app
        self.address = address
        self.on_crash = on_crash

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers["Cache-Control"] = "no-cache" if scope["path"].startswith("/static/") else "no-store"
            await send(message)

        if refusal := self._refusal(scope["method"], Headers(scope=scope)):
            await refusal(scope, receive, send_guarded)
            return
        try:
            await self.app(scope, receive, send_guarded)
        except Exception as error:  # the visitor has had a plain error page by now
            self.on_crash(error)

    def _refusal(self, method: str, headers: Headers) -> PlainTextResponse | None:
        host = headers.get("host", "")
        if not self.address.accepts_host(host):
            return PlainTextResponse("This server does not go by that name. Its owner can give it with --url.\n", 421)
        own_origins = (f"http://{host}", f"https://{host}", self.address.url)
        is_foreign = headers.get("sec-fetch-site", "none") not in ("same-origin", "none")
        if method not in ("GET", "HEAD") and (is_foreign or headers.get("origin", own_origins[0]) not in own_origins):
            return PlainTextResponse("This form was sent from another site.\n", 403)
        return None


async def read_form(request: Request) -> Posted:
    too_large = HTTPException(
        413, f"A form is limited to {limits.BODY_BYTES:,} bytes and {limits.FORM_FIELDS:,} fields."
    )
    body = bytearray()
    try:
        async with asyncio.timeout(limits.BODY_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > limits.BODY_BYTES:
                    raise too_large
        return parse_qs(body.decode(errors="replace"), keep_blank_values=True, max_num_fields=limits.FORM_FIELDS)
    except ValueError:
        raise too_large from None
    except (TimeoutError, ClientDisconnect):
        raise HTTPException(408, "The form did not arrive whole. Send it again.") from None


def entered(posted: Posted, name: str) -> str:
    return posted.get(name, [""])[-1].replace("\r\n", "\n").replace("\r", "\n")


def _host_name(url: str) -> str:
    try:
        parts = urlsplit(url)
    except ValueError:
        return ""
    return "" if "@" in parts.netloc or parts.path else parts.hostname or ""


def _numeric(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name)
    except ValueError:
        return None


def _is_loopback(name: str) -> bool:
    return number.is_loopback if (number := _numeric(name)) else name.lower() == "localhost"
