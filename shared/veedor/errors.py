"""Failures that a user can act on. Each kind has its exit status; no message holds raw text."""


class VeedorError(Exception):
    exit_status = 1


class CheckFailed(VeedorError):
    """A check or a gate said no."""

    exit_status = 1


class BadInput(VeedorError):
    """A file, an option or a setting is wrong. The message names the place and the cause."""

    exit_status = 2


class OutsideFailure(VeedorError):
    """Something that Veedor depends on failed, and the same command resumes."""

    exit_status = 3


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise BadInput(otherwise)
