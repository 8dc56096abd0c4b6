"""`veedor serve`, `veedor service` and `veedor sealing-keys`. Servers' libraries load late."""

import asyncio
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey

from veedor import sealing
from veedor.commands import AsJson, print_json
from veedor.errors import VeedorError, require
from veedor.settings import Settings, read_settings
from veedor_app.home import Home
from veedor_app.wiring import SERVICES, Service
from veedor_judging.api import Budget, choice_of, endpoint_of

if TYPE_CHECKING:
    from veedor_app.serving.server import Server

commands = typer.Typer()

Host = Annotated[str, typer.Option(help="The address to listen on.")]
Port = Annotated[int, typer.Option(min=0, max=65535, help="The port of the console and the API.")]
OpsPort = Annotated[
    int | None, typer.Option(min=0, max=65535, help="A port for /metrics, /healthz and /readyz.")
]


@commands.command()
def serve(host: Host = "127.0.0.1", port: Port = 8000, ops_port: OpsPort = None) -> None:
    """Run the web console, the API and every service in one process, on SQLite in VEEDOR_HOME.

    Open its address in a browser. Until someone is enrolled, it logs a link to set it up.
    """
    from veedor_app.serving.backend import embedded_key, open_embedded
    from veedor_app.serving.listening import bound
    from veedor_app.serving.server import Server

    settings = _checked(read_settings())
    clustered = settings.kafka_brokers or settings.mongo_url
    require(not clustered, "the settings name a cluster, which `veedor service` runs on")
    home = Home.open(settings.home)
    with home.exclusively("serve", "another `veedor serve` is using this VEEDOR_HOME"):
        key = embedded_key(home)
        sockets = bound(host, port), None if ops_port is None else bound(host, ops_port)
        backend = partial(open_embedded, home)
        _run("serve", Server(SERVICES, settings, backend, key.public_key(), key, *sockets))


@commands.command()
def service(
    name: Annotated[Service, typer.Argument(metavar="NAME", help=", ".join(SERVICES))],
    host: Host = "127.0.0.1",
    port: Port = 8000,
    ops_port: OpsPort = None,
) -> None:
    """Run one service of a cluster, on Kafka and MongoDB. Ingestion serves the console and API."""
    from veedor_app.serving.backend import open_cluster
    from veedor_app.serving.listening import bound
    from veedor_app.serving.server import Server

    settings = _checked(read_settings())
    secret = settings.sealing_private_key and settings.sealing_private_key.get_secret_value()
    server = Server(
        services=[name],
        settings=settings,
        backend=partial(open_cluster, settings),
        public_key=sealing.public_key(settings.sealing_public_key) if name == "ingestion" else None,
        private_key=sealing.private_key(secret or None) if name == "redaction" else None,
        api_socket=bound(host, port) if name == "ingestion" else None,
        operations_socket=None if ops_port is None else bound(host, ops_port),
    )
    _run(name, server)


@commands.command()
def sealing_keys(as_json: AsJson = False) -> None:
    """Print a new pair of sealing keys for a cluster. Give the private one to redaction alone."""
    key = X25519PrivateKey.generate()
    pair = {
        "VEEDOR_SEALING_PUBLIC_KEY": sealing.spelt(key.public_key()),
        "VEEDOR_SEALING_PRIVATE_KEY": sealing.spelt(key),
    }
    if as_json:
        print_json(pair)
    else:
        typer.echo("\n".join(f"{name}={value}" for name, value in pair.items()))


def _checked(settings: Settings) -> Settings:
    paired = (settings.judge_url is None) == (settings.judge_model is None)
    require(paired, "VEEDOR_JUDGE_URL and VEEDOR_JUDGE_MODEL go together")
    if (choice := choice_of(settings)) and not choice.by_file:
        endpoint_of(choice.url, "VEEDOR_JUDGE_URL")
    Budget.of(settings)
    return settings


def _run(name: str, server: "Server") -> None:
    import structlog

    from veedor.telemetry.setup import telemetry

    with telemetry(name):
        try:
            asyncio.run(server.run())
        except VeedorError:
            raise
        except Exception as error:
            structlog.get_logger().critical("a broken invariant stops the service", exc_info=error)
            raise typer.Exit(1) from None
