"""The programs that check the deployment files, installed on first use."""

import os
import shutil
import subprocess
from functools import cache

import yaml

from deploy.local import conda, processes
from tests.conftest import ROOT

KUBERNETES = "1.34.3"
_PACKAGES = {
    "docker-compose": ("docker-compose", "5.5.1"),
    "etcd": ("etcd", "3.4.16"),
    "kube-apiserver": ("kubernetes-server", KUBERNETES),
    "kubectl": ("kubernetes-client", KUBERNETES),
}


def tool(name):
    package, version = _PACKAGES[name]
    return conda.program(package, name, version)


def promtool():
    """conda-forge has none. Debian's is only unpacked: to install it would start a server."""

    def unpack(folder):
        apt = processes.program("apt-get", "to fetch promtool, unless that is on the PATH")
        folder.mkdir()
        output(apt, "download", "prometheus", cwd=folder, env=os.environ)
        output("dpkg-deb", "--extract", *folder.glob("*.deb"), folder)

    return shutil.which("promtool") or processes.installed("promtool", unpack) / "usr/bin/promtool"


def run(*command, cwd=ROOT, stdin="", env=None):
    """With nothing of this shell's but its PATH, so that none of its settings or logins count."""
    env = {"PATH": os.environ["PATH"], **(env or {})}
    return subprocess.run(
        command, cwd=cwd, input=stdin, env=env, capture_output=True, encoding="utf-8", timeout=300
    )


def output(*command, **options):
    done = run(*command, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def text(path):
    return (ROOT / path).read_text(encoding="utf-8")


@cache
def kustomized():
    return output(tool("kubectl"), "kustomize", "k8s")


def manifests(kind):
    found = (each for each in yaml.safe_load_all(kustomized()) if each["kind"] == kind)
    return {each["metadata"]["name"]: each for each in found}
