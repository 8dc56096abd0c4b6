"""What the local servers share: ports, a cache of installed programs, and child processes."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from filelock import FileLock

LOOPBACK = "127.0.0.1"
Command = Sequence[str | Path]

# A watcher reads a pipe that only the parent can write to, so it sees the end of the file however
# the parent dies. The server replaces the shell, and so keeps the process id and the group.
_TETHER = 'exec 3<&0; (trap "" TERM; read _ <&3; kill -KILL 0) & exec "$@" 3<&- </dev/null'


class LocalServerError(Exception):
    """A server could not be installed or started."""


def free_ports(count: int) -> list[int]:
    with ExitStack() as stack:
        sockets = [stack.enter_context(socket.create_server((LOOPBACK, 0))) for _ in range(count)]
        return [each.getsockname()[1] for each in sockets]


def free_port() -> int:
    return free_ports(1)[0]


def listening(port: int) -> bool:
    with suppress(OSError), socket.create_connection((LOOPBACK, port), timeout=1):
        return True
    return False


def docker_answers() -> bool:
    if not shutil.which("docker"):
        return False
    try:
        return subprocess.run(["docker", "info"], capture_output=True, timeout=20).returncode == 0
    except subprocess.TimeoutExpired:
        return False


def program(name: str, purpose: str) -> str:
    """The path of a program that must be installed."""
    if found := shutil.which(name):
        return found
    raise LocalServerError(f"`{name}` is not on the PATH, and it is needed {purpose}")


def run(command: Command) -> None:
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        output = _tail(done.stdout + done.stderr)
        raise LocalServerError(f"{command[0]} ended with status {done.returncode}:\n{output}")


def cache_folder() -> Path:
    folder = Path(os.environ.get("VEEDOR_TEST_CACHE") or "~/.cache/veedor").expanduser()
    folder.mkdir(parents=True, exist_ok=True)
    return folder.resolve()


def installed(name: str, install: Callable[[Path], None]) -> Path:
    """A folder of the cache that `install` has filled, once. It is given a path not yet there."""
    cache = cache_folder()
    folder, finished = cache / name, cache / f"{name}.finished"
    with FileLock(cache / f"{name}.lock"):
        if not (finished.exists() and folder.exists()):
            print(f"Installing {name} into {cache}", file=sys.stderr)
            finished.unlink(missing_ok=True)
            shutil.rmtree(folder, ignore_errors=True)
            install(folder)
            finished.touch()
    return folder


class Child:
    """A server process that can be stopped and started again, and never outlives its parent."""

    def __init__(self, command: Command, log: Path, env: Mapping[str, str] | None = None) -> None:
        self.log = log
        self._command = command
        self._env = env
        self._process: subprocess.Popen[bytes] | None = None

    @property
    def running(self) -> bool:
        return self._process is not None and self._process.poll() is None

    def start(self, ready: Callable[[], bool] = lambda: True, seconds: float = 120) -> None:
        """Return when it is ready. If it is running already, only wait."""
        if not self.running:
            self.kill()
            with self.log.open("ab") as log:
                self._process = subprocess.Popen(
                    ["/bin/sh", "-c", _TETHER, "sh", *self._command],
                    stdin=subprocess.PIPE,
                    stdout=log,
                    stderr=log,
                    env=self._env,
                    start_new_session=True,
                )
        try:
            self.wait_until(ready, seconds)
        except BaseException:
            self.kill()
            raise

    def wait_until(self, ready: Callable[[], bool], seconds: float = 120) -> None:
        deadline = time.monotonic() + seconds
        while not ready():
            if not self.running or time.monotonic() > deadline:
                fault = f"was not ready in {seconds:g} s" if self.running else "ended"
                output = _tail(self.log.read_text(encoding="utf-8", errors="replace"))
                raise LocalServerError(f"{self._command[0]} {fault}. From {self.log}:\n{output}")
            time.sleep(0.1)

    def stop(self, seconds: float = 30) -> None:
        """Ask it to end, and kill it if it has not in time."""
        if self._process:
            self._process.terminate()
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(seconds)
        self.kill()

    def kill(self) -> None:
        """SIGKILL, for it and for any children of its own."""
        if process := self._process:
            self._process = None
            process.kill()
            process.communicate()


def _tail(text: str) -> str:
    return "\n".join(text.splitlines()[-30:])
