"""Programs from conda-forge, installed once into the cache."""

from pathlib import Path

from deploy.local import processes

VERSIONS = {"mongodb": "8.3.7"}


def program(package: str, name: str, version: str | None = None) -> Path:
    """The path of the program `name`. A package that is not in VERSIONS needs its `version`."""
    version = version or VERSIONS[package]

    def install(folder: Path) -> None:
        micromamba = processes.program("micromamba", f"to install {package} from conda-forge")
        channel = ["--override-channels", "--channel", "conda-forge"]
        processes.run(
            [micromamba, "create", "--yes", "--prefix", folder, *channel, f"{package}={version}"]
        )

    path = processes.installed(f"{package}-{version}", install) / "bin" / name
    if not path.exists():
        raise processes.LocalServerError(f"{package} {version} has no program named {name}")
    return path
