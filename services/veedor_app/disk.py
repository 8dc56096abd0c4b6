"""Telling a full or failing disk from a path that is wrong."""

import errno

from veedor.errors import BadInput, OutsideFailure, VeedorError

_PASSING = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EMFILE, errno.ENOMEM)


def refusal(place: str, error: OSError) -> VeedorError:
    cause = "a file is in the way" if error.errno == errno.EEXIST else error.strerror
    kind = OutsideFailure if error.errno in _PASSING else BadInput
    return kind(f"cannot write to {place}: {cause}")
