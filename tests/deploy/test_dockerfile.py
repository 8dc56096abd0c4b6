"""The build stage's own lines, run in a plain folder. No image is built."""

import hashlib
import os
import shlex
import shutil
import sys

from deploy.local.processes import installed
from tests.deploy.tools import ROOT, output, text


def stages():
    lines = text("Dockerfile").replace("\\\n", "").splitlines()
    found = []
    for word, rest in (line.split(" ", 1) for line in lines if line and line[0] != "#"):
        if word == "FROM":
            found.append([])
        found[-1].append((word, rest))
    return found


def perform(steps, source, venv):
    allowed = text(".dockerignore").splitlines()
    for word, rest in steps:
        if word == "COPY":
            *names, target = rest.split()
            for name in names:
                assert f"!{name}" in allowed
                copy = shutil.copytree if (ROOT / name).is_dir() else shutil.copy
                copy(ROOT / name, source / target)
        elif word == "RUN":
            line = rest.replace("/opt/veedor", shlex.quote(str(venv)))
            line = line.replace("python -m", f"{shlex.quote(sys.executable)} -m")
            output("sh", "-ec", line, cwd=source, env=os.environ)


def test_the_install_steps_give_a_working_command(tmp_path):
    build, _ = stages()
    first = [word for word, _ in build].index("RUN") + 1
    # Kept like a layer of the image, until its lines or the lock change.
    layer = hashlib.sha256(repr([build[:first], text("requirements.lock"), sys.version]).encode())
    name = f"image-{layer.hexdigest()[:12]}"
    venv = installed(name, lambda folder: perform(build[:first], tmp_path, folder))
    perform(build[first:], tmp_path, venv)
    elsewhere = tmp_path / "elsewhere"
    elsewhere.mkdir()
    modules = "veedor.bus.kafka, veedor.store.mongo, veedor.telemetry.setup, veedor_app.serving.web"
    program = f"import {modules}; print(veedor.__file__)"
    assert output(venv / "bin/python", "-c", program, cwd=elsewhere).startswith(str(venv))
    assert "PRIVATE_KEY=" in output(venv / "bin/veedor", "sealing-keys", cwd=elsewhere)


def test_the_image_runs_as_the_user_that_the_manifests_name():
    _, final = stages()
    assert dict(final)["USER"] == "10001:10001"
    assert "runAsUser: 10001" in text("k8s/common.yaml")
