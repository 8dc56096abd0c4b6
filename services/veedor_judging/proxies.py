"""The proxy that the environment names. aiohttp's own reading would also send ~/.netrc."""

import re
from base64 import b64encode
from urllib.parse import quote, unquote, urlsplit
from urllib.request import getproxies, proxy_bypass


class UnusableProxy(ValueError):
    """It says nothing more, since a proxy's address can hold a password."""


def proxy_for(address: str) -> str | None:
    scheme, proxies = urlsplit(address).scheme, getproxies()
    proxy = proxies.get(scheme) or proxies.get("all")
    if not proxy or _is_exempt(address, proxies.get("no", "")):
        return None
    proxy = proxy if "://" in proxy else f"http://{proxy}"
    if not _speaks_http(proxy):  # aiohttp would post the key to a SOCKS proxy all the same.
        raise UnusableProxy
    return proxy


def _is_exempt(address: str, exempt: str) -> bool:
    parts = urlsplit(address)
    hosts = parts.netloc, parts.hostname or ""
    listed = {each.rstrip("/") for each in re.split(r"[,\s]+", exempt.lower())}
    return any(proxy_bypass(host) or f"{parts.scheme}://{host}" in listed for host in hosts)


def _speaks_http(proxy: str) -> bool:
    try:
        parts = urlsplit(proxy)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False


def secrets_of(proxy: str | None) -> list[str]:
    """Its password, in each form that an error page may repeat."""
    parts = urlsplit(proxy or "")
    if not parts.password:
        return []
    password = unquote(parts.password)
    pair = f"{unquote(parts.username or '')}:{password}"
    token = b64encode(pair.encode("latin-1", errors="replace")).decode().rstrip("=")
    return [token, quote(token, safe=""), parts.password, password]
