"""From the settings to a way in: addresses, TLS and SASL, and what a refusal means."""

import asyncio
import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from aiokafka import errors
from aiokafka.conn import collect_hosts, create_conn
from aiokafka.protocol.metadata import MetadataRequest
from faststream.kafka import KafkaBroker
from faststream.kafka.security import parse_security
from faststream.security import BaseSecurity, SASLPlaintext, SASLScram256, SASLScram512

from veedor.errors import BadInput, OutsideFailure
from veedor.settings import Settings

PATIENCE_SECONDS = 8.0
RETRY_SECONDS = 0.25
_KNOCK_SECONDS = 5
_MECHANISMS = {"PLAIN": SASLPlaintext, "SCRAM-SHA-256": SASLScram256, "SCRAM-SHA-512": SASLScram512}

OUTAGES = (errors.KafkaError, OSError)
"""OSError includes TimeoutError."""
UNREADABLE = (UnicodeDecodeError, errors.UnsupportedCodecError)
FORBIDDEN = (
    errors.TopicAuthorizationFailedError,
    errors.GroupAuthorizationFailedError,
    errors.ClusterAuthorizationFailedError,
)


@dataclass(frozen=True)
class Access:
    servers: list[str]
    security: BaseSecurity

    @classmethod
    def of(cls, settings: Settings) -> "Access":
        return cls(_servers(settings.kafka_brokers or ""), _security(settings))

    @property
    def options(self) -> dict[str, Any]:
        """For a client of aiokafka's own."""
        return {"bootstrap_servers": self.servers, **_CLIENT, **parse_security(self.security)}

    def broker(self, **options: Any) -> KafkaBroker:
        return KafkaBroker(
            self.servers,
            security=self.security,
            logger=None,
            allow_auto_create_topics=False,
            **_CLIENT,
            **options,
        )

    async def knock(self) -> None:
        """Raise unless some broker lets us in.

        aiokafka's clients report a wrong password just as they do an outage.
        """
        attempts = [asyncio.create_task(self._try(*host)) for host in collect_hosts(self.servers)]
        try:
            for attempt in asyncio.as_completed(attempts):
                if await attempt:
                    return
        finally:
            for task in attempts:
                task.cancel()
            await asyncio.gather(*attempts, return_exceptions=True)
        raise errors.KafkaConnectionError

    @contextmanager
    def explaining(self, doing: str) -> Iterator[None]:
        """Name only the kind of an error: aiokafka's own text may quote a request."""
        try:
            yield
        except FORBIDDEN as error:
            kind = type(error).__name__
            raise BadInput(f"Kafka does not allow this user to {doing} ({kind})") from None
        except (*OUTAGES, *UNREADABLE) as error:
            place, kind = ",".join(self.servers), type(error).__name__
            raise OutsideFailure(f"cannot {doing}: Kafka at {place} failed ({kind})") from None

    async def _try(self, host: str, port: int, _family: int) -> bool:
        try:
            async with asyncio.timeout(_KNOCK_SECONDS):
                connection = await create_conn(host, port, **parse_security(self.security))
                try:
                    await connection.send(MetadataRequest([]))
                finally:
                    connection.close()
        except (*OUTAGES, ValueError) as error:
            if reason := _refusal(error):
                raise BadInput(f"Kafka at {host}:{port}: {reason}") from None
            return False
        return True


_CLIENT: dict[str, Any] = {
    "client_id": "veedor",
    "request_timeout_ms": 20_000,
    "retry_backoff_ms": int(RETRY_SECONDS * 1000),
    "metadata_max_age_ms": 60_000,
}


def _refusal(error: Exception) -> str | None:
    match error:
        case ssl.SSLCertVerificationError():
            return (
                f"its certificate is not trusted ({error.verify_message}); see VEEDOR_KAFKA_CA_FILE"
            )
        case errors.SaslAuthenticationFailed() | errors.AuthenticationFailedError():
            return "it refused VEEDOR_KAFKA_USERNAME and VEEDOR_KAFKA_PASSWORD"
        case errors.UnsupportedSaslMechanismError():
            return "it does not offer VEEDOR_KAFKA_MECHANISM"
        case errors.IllegalSaslStateError():
            return "it does not use SASL; see VEEDOR_KAFKA_PROTOCOL"
    return None


def _servers(text: str) -> list[str]:
    servers = [server.strip() for server in text.split(",") if server.strip()]
    if not servers or not all(map(_is_address, servers)):
        raise BadInput("VEEDOR_KAFKA_BROKERS: give one or more HOST:PORT, separated by commas")
    return servers


def _is_address(server: str) -> bool:
    host, _, port = server.rpartition(":")
    plain = bool(host) and not set(host) & set("/@ ")
    return plain and port.isascii() and port.isdigit() and 0 < int(port) < 65536


def _security(settings: Settings) -> BaseSecurity:
    context, protocol = _tls(settings), settings.kafka_protocol
    username, password = settings.kafka_username, settings.kafka_password
    if not protocol.startswith("SASL"):
        if username or password:
            raise BadInput(f"VEEDOR_KAFKA_PROTOCOL: {protocol} takes no user name or password")
        return BaseSecurity(context, use_ssl=bool(context))
    if not (username and password):
        raise BadInput(f"{protocol} needs VEEDOR_KAFKA_USERNAME and VEEDOR_KAFKA_PASSWORD")
    mechanism = _MECHANISMS[settings.kafka_mechanism]
    security: BaseSecurity = mechanism(
        username, password.get_secret_value(), ssl_context=context, use_ssl=bool(context)
    )
    return security


def _tls(settings: Settings) -> ssl.SSLContext | None:
    authority, certificate, key = (
        settings.kafka_ca_file,
        settings.kafka_cert_file,
        settings.kafka_key_file,
    )
    if not settings.kafka_protocol.endswith("SSL"):
        if authority or certificate or key:
            raise BadInput("VEEDOR_KAFKA_PROTOCOL: certificates need SSL or SASL_SSL")
        return None
    if key and not certificate:
        raise BadInput("VEEDOR_KAFKA_KEY_FILE needs VEEDOR_KAFKA_CERT_FILE")
    with _reading("VEEDOR_KAFKA_CA_FILE"):
        context = ssl.create_default_context(cafile=authority)
    if certificate:
        with _reading("VEEDOR_KAFKA_CERT_FILE and VEEDOR_KAFKA_KEY_FILE"):
            # With no password given, OpenSSL would ask the terminal for that of an encrypted key.
            context.load_cert_chain(certificate, key, password="")
    return context


@contextmanager
def _reading(setting: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BadInput(f"{setting}: cannot be read as PEM ({error.strerror})") from None
