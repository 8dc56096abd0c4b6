"""Naming a model's endpoint for the record."""

from urllib.parse import urlsplit

from veedor.errors import BadInput

_PATH = "/chat/completions"


def endpoint_of(url: str, option: str = "--judge-url") -> str:
    """The address to post to, from a server's root, its base URL or that address itself."""
    try:
        parts = urlsplit(url.strip())
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        usable = usable and not parts.netloc.endswith(":")  # A port left out by an empty variable.
    except ValueError:
        usable = False
    if not usable or any(not "!" <= character <= "~" for character in url.strip()):
        raise BadInput(f"{option} must be an address such as http://localhost:11434/v1")
    if parts.username or parts.password or parts.query or parts.fragment:
        raise BadInput(
            f"{option} is printed in the dossier, so it cannot hold a password or a query; "
            "put the key in VEEDOR_JUDGE_API_KEY"
        )
    base = parts.path.rstrip("/").removesuffix(_PATH) if parts.path.strip("/") else "/v1"
    return parts._replace(path=base + _PATH).geturl()
