"""The way to a model: TLS, proxies and encodings, each against a server of the test's own."""

import asyncio
import base64
import gzip
import ipaddress
import json
import ssl
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta
from urllib.parse import quote

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.support.judge import Judge, Raw, completion
from veedor.errors import BadInput
from veedor_judging.proxies import proxy_for
from veedor_judging.wire import open_wire

KEY = "sk-made-up-0123456789"
VARIABLES = "http_proxy", "https_proxy", "all_proxy", "no_proxy", "ssl_cert_file", "ssl_cert_dir"


@pytest.fixture(autouse=True)
def plain_environment(monkeypatch):
    for name in (*VARIABLES, *map(str.upper, VARIABLES)):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def secure(tmp_path):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=made-up")
    loopback = x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))])
    days = now - timedelta(days=1), now + timedelta(days=1)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, *days)
    certificate = builder.add_extension(loopback, critical=False).sign(key, hashes.SHA256())
    pem, bare = serialization.Encoding.PEM, serialization.NoEncryption()
    (tmp_path / "cert.pem").write_bytes(certificate.public_bytes(pem))
    (tmp_path / "key.pem").write_bytes(
        key.private_bytes(pem, serialization.PrivateFormat.PKCS8, bare)
    )
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "cert.pem", tmp_path / "key.pem")
    with Judge(context) as judge:
        judge.answer = lambda _: completion("fine")
        yield judge


async def send(url, times=1):
    async with open_wire(KEY, 30) as wire:
        return [await wire.send("POST", url, b"{}") for _ in range(times)][-1]


async def test_a_certificate_is_checked_and_a_private_one_can_be_trusted(
    secure, tmp_path, monkeypatch
):
    assert (await send(secure.url)).fault == "unreachable" and secure.requests == []
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "cert.pem"))
    assert (await send(secure.url)).fault is None
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "key.pem"))
    with pytest.raises(BadInput, match="SSL_CERT_FILE"):
        await send(secure.url)


def test_the_check_says_what_to_do_about_a_certificate(secure, desk):
    done = desk.run("judge", "check", *secure.options, "--json", status=3)
    assert "SSL_CERT_FILE" in json.loads(done.stdout)["checks"][0]["change"]


async def test_a_proxy_is_used_unless_the_host_is_exempt(judge, monkeypatch):
    with Judge() as proxy:
        judge.answer = proxy.answer = lambda _: completion("fine")
        monkeypatch.setenv("HTTP_PROXY", proxy.url.removesuffix("/v1"))
        await send(judge.url)
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        await send(judge.url)
    assert [each.path for each in (*proxy.requests, *judge.requests)] == [judge.url, "/v1"]


@pytest.mark.parametrize(
    ("variables", "address", "proxy"),
    [
        ({"HTTP_PROXY": "http://p.test"}, "https://m.test/v1", None),
        ({"HTTPS_PROXY": "p.test:3128"}, "https://m.test/v1", "http://p.test:3128"),
        ({"ALL_PROXY": "http://p.test"}, "https://m.test/v1", "http://p.test"),
        ({"ALL_PROXY": "p.test", "NO_PROXY": "x.test, .m.test"}, "https://a.m.test/v1", None),
        ({"ALL_PROXY": "p.test", "NO_PROXY": "m.test:81"}, "http://m.test:81/v1", None),
        ({"ALL_PROXY": "p.test", "NO_PROXY": "::1"}, "http://[::1]:81/v1", None),
        ({"ALL_PROXY": "p.test", "NO_PROXY": "x.test,http://m.test/"}, "http://m.test:81/v1", None),
        ({"ALL_PROXY": "p.test", "NO_PROXY": "http://m.test"}, "https://m.test", "http://p.test"),
        ({"ALL_PROXY": "socks5://p.test", "NO_PROXY": "m.test"}, "http://m.test/v1", None),
    ],
)
def test_which_proxy_the_environment_names(variables, address, proxy, monkeypatch):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert proxy_for(address) == proxy


async def test_no_credential_is_sent_but_the_key(judge, tmp_path, monkeypatch):
    (tmp_path / "netrc").write_text("default login someone password made-up\n")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    judge.answer = lambda _: Raw(completion("fine").body, headers={"Set-Cookie": "a=b"})
    await send(judge.url, times=2)
    headers = judge.requests[-1].headers
    assert headers["Authorization"] == f"Bearer {KEY}" and "Cookie" not in headers


async def test_a_compressed_reply_is_read_and_its_limit_is_on_what_it_holds(judge):
    def packed(text):
        return lambda _: Raw(gzip.compress(text.encode()), headers={"Content-Encoding": "gzip"})

    judge.answer = packed(completion("fine").body)
    assert (await send(judge.url)).body == completion("fine").body
    judge.answer = packed(completion(" " * (5 << 20)).body)
    assert (await send(judge.url)).fault == "too_large"
    judge.answer = lambda _: Raw("not gzip", headers={"Content-Encoding": "gzip"})
    assert (await send(judge.url)).fault == "unreachable"


@pytest.mark.parametrize("start", ["socks5://", "socks5h://someone:made-up@", "http://a:[b@"])
async def test_nothing_is_sent_to_a_proxy_of_another_kind_or_round_it(judge, monkeypatch, start):
    monkeypatch.setenv("ALL_PROXY", judge.url.removesuffix("/v1").replace("http://", start))
    reply = await send(judge.url)
    assert (reply.fault, reply.body, judge.requests) == ("unreachable", "UnusableProxy", [])


@pytest.mark.parametrize(("status", "fault"), [(407, "unreachable"), (503, "server_error")])
async def test_a_proxys_error_page_gives_away_no_password(judge, monkeypatch, status, fault):
    token = base64.b64encode(b"someone:made@up>>?").decode()
    page = f"Basic {token} Basic%20{quote(token, safe='')} made@up>>?"
    judge.answer = lambda _: Raw(page, status=status)
    proxy = judge.url.removesuffix("/v1").replace("//", "//someone:made%40up%3E%3E%3F@")
    monkeypatch.setenv("HTTP_PROXY", proxy)
    reply = await send(judge.url)
    assert judge.requests[0].headers["Proxy-Authorization"] == f"Basic {token}"
    assert reply.fault == fault and token[:12] not in reply.body and "made" not in reply.body


@asynccontextmanager
async def saying(first, rest, pause=0.05):
    async def serve(reader, writer):
        await reader.readuntil(b"{}")
        writer.write(b"HTTP/1.1 200 OK\r\n" + first)
        await asyncio.sleep(pause)
        writer.write(rest)
        writer.close()

    async with await asyncio.start_server(serve, "127.0.0.1", 0) as server:
        yield f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/v1"


CHUNKED = b"Transfer-Encoding: chunked\r\n\r\n2\r\nab\r\n"


@pytest.mark.parametrize(
    ("first", "rest"),
    [(CHUNKED, b"zz\r\ncd\r\n"), (CHUNKED, b""), (b"Content-Length: 9\r\n\r\nab", b"cd")],
)
async def test_a_broken_body_is_a_lost_connection_and_not_a_time_out(first, rest):
    async with saying(first, rest) as url:
        assert (await send(url)).fault == "unreachable"


async def test_a_reply_with_a_pause_in_it_is_read_whole():
    async with saying(CHUNKED, b"2\r\ncd\r\n0\r\n\r\n", pause=0.7) as url:
        assert (await send(url)).body == "abcd"
