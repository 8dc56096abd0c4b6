"""One try over HTTP. It uses aiohttp, since httpx costs several times the CPU for a request."""

import asyncio
import json
import os
import ssl
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import cache
from urllib.parse import quote

import aiohttp
import certifi

from veedor.errors import BadInput
from veedor_judging import keys
from veedor_judging.flow import Reply
from veedor_judging.providers.faults import fault_of
from veedor_judging.proxies import proxy_for, secrets_of

_LARGEST_REPLY = 4 << 20
_LONGEST_HEADER = 64 << 10
_SECONDS_TO_CONNECT = 10
_SECONDS_BETWEEN_LOOKS = 0.5
_SECONDS_IDLE = 4
"""Many servers drop a connection that has been idle for five."""
_WAITS = (("retry-after-ms", 0.001), ("x-ms-retry-after-ms", 0.001), ("retry-after", 1))


class Wire:
    def __init__(self, session: aiohttp.ClientSession, key: str | None, seconds: float) -> None:
        self._session, self._key, self._seconds = session, key, seconds
        self._proxy_for = cache(proxy_for)

    async def send(self, method: str, address: str, body: bytes | None = None) -> Reply:
        key = keys.key_for(address, self._key)
        try:
            proxy = self._proxy_for(address)
            async with (
                asyncio.timeout(self._seconds),
                self._session.request(
                    method,
                    address,
                    data=body,
                    headers=keys.headers_for(address, key),
                    proxy=proxy,
                    allow_redirects=False,
                ) as response,
            ):
                return _scrubbed(await _received(response), key, proxy)
        except aiohttp.ClientError as error:  # One of these is a TimeoutError too.
            return Reply(None, type(error).__name__, "unreachable")
        except TimeoutError:
            return Reply(None, fault="timed_out")
        except (OSError, ValueError) as error:
            return Reply(None, type(error).__name__, "unreachable")


@asynccontextmanager
async def open_wire(key: str | None, seconds: float) -> AsyncIterator[Wire]:
    key, trust = keys.checked(key), _trust()
    async with aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(ssl=trust, limit=0, keepalive_timeout=_SECONDS_IDLE),
        timeout=aiohttp.ClientTimeout(connect=_SECONDS_TO_CONNECT),
        cookie_jar=aiohttp.DummyCookieJar(),
        max_line_size=_LONGEST_HEADER,
        max_field_size=_LONGEST_HEADER,
    ) as session:
        yield Wire(session, key, seconds)


def _trust() -> ssl.SSLContext:
    file, folder = os.environ.get("SSL_CERT_FILE"), os.environ.get("SSL_CERT_DIR")
    if folder and not file:
        return ssl.create_default_context(capath=folder)
    try:
        return ssl.create_default_context(cafile=file or certifi.where())
    except OSError:
        raise BadInput("SSL_CERT_FILE must name a file of certificates in PEM") from None


async def _received(response: aiohttp.ClientResponse) -> Reply:
    if response.status == 407:
        return Reply(None, "ProxyAuthenticationRequired", "unreachable")
    data = bytearray()
    while chunk := await _more_of(response):
        data += chunk
        if len(data) > _LARGEST_REPLY:
            return Reply(response.status, fault="too_large")
    body = data.decode(errors="replace")
    fault = fault_of(response.status, body)
    return Reply(response.status, body, fault, _wait(response.headers) if fault else 0)


async def _more_of(response: aiohttp.ClientResponse) -> bytes:
    """At a malformed chunk aiohttp closes the connection, and tells only a read begun later."""
    while True:
        try:
            async with asyncio.timeout(_SECONDS_BETWEEN_LOOKS):
                return await response.content.readany()
        except TimeoutError:
            continue
        except RuntimeError:
            raise aiohttp.ClientPayloadError from None


def _scrubbed(reply: Reply, key: str | None, proxy: str | None) -> Reply:
    if reply.fault == "unauthorised":
        return replace(reply, body="")  # Providers repeat parts of the key in these.
    secrets = secrets_of(proxy) if reply.fault else []
    # Local servers take any short word for a key, and that word may well be in a true quote.
    if key and (len(key) >= 12 or reply.fault):
        secrets += key, json.dumps(key)[1:-1], key.replace("/", "\\/"), quote(key, safe="")
    body = reply.body
    for spelling in secrets:
        body = body.replace(spelling, "[KEY]")
    return replace(reply, body=body)


def _wait(headers: Mapping[str, str]) -> float:
    """The seconds that the server asks for, however it says it. A date is by its own clock."""
    for name, scale in _WAITS:
        value = headers.get(name, "")
        if value.isascii() and value.replace(".", "", 1).isdigit():
            return float(value) * scale
    until = _date(headers.get("retry-after", ""))
    now = _date(headers.get("date", "")) or datetime.now(UTC)
    return max((until - now).total_seconds(), 0) if until else 0


def _date(text: str) -> datetime | None:
    try:
        moment = parsedate_to_datetime(text)
    except (ValueError, OverflowError):
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
