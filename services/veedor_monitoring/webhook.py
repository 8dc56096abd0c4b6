"""Sending an alert, signed as the Standard Webhooks specification says."""

import asyncio
import base64
import hmac
from functools import cache
from ssl import SSLContext
from urllib.parse import urlsplit

from veedor.errors import BadInput
from veedor_monitoring.plan import Webhook

SECONDS = 10
_PREFIX = "whsec_"


def webhook_at(url: str, entropy: bytes) -> Webhook:
    """The address may hold a secret, so no message repeats it."""
    import httpx

    try:
        parts = urlsplit(url)
        plain = url.isprintable() and " " not in url and parts.username is None and parts.port != 0
        fits = plain and parts.scheme in ("http", "https") and httpx.URL(url).host
    except (ValueError, httpx.InvalidURL):
        fits = False
    if not fits:
        raise BadInput("--webhook takes an http:// or https:// address, with no user or password")
    return Webhook(url=url, secret=_PREFIX + base64.b64encode(entropy).decode())


def signed(secret: str, alert: str, now: int, body: bytes) -> dict[str, str]:
    key = base64.b64decode(secret.removeprefix(_PREFIX))
    signature = base64.b64encode(hmac.digest(key, f"{alert}.{now}.".encode() + body, "sha256"))
    return {
        "webhook-id": alert,
        "webhook-timestamp": str(now),
        "webhook-signature": f"v1,{signature.decode()}",
    }


async def failure_to_deliver(webhook: Webhook, alert: str, now: int, body: bytes) -> str | None:
    """Why it was not taken, in words that hold no address, or None if it was.

    A bare transport, since a client would log the address. It follows no redirect.
    """
    import httpx

    headers = signed(webhook.secret, alert, now, body) | {"content-type": "application/json"}
    request = httpx.Request("POST", webhook.url, headers=headers, content=body)
    try:
        async with asyncio.timeout(SECONDS), httpx.AsyncHTTPTransport(_trusted()) as transport:
            response = await transport.handle_async_request(request)
            await response.aclose()
    except (httpx.HTTPError, OSError, UnicodeError) as error:
        return type(error).__name__
    return None if response.is_success else f"status {response.status_code}"


@cache
def _trusted() -> SSLContext:
    """Reading the certificates blocks the loop, and one bad release can raise a hundred alerts."""
    import httpx

    return httpx.create_ssl_context()
