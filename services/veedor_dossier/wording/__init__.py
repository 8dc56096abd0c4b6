"""The sentences of a dossier's notes. An audit records the ones that it used."""

from importlib.resources import files

import yaml

from veedor.canonical import canonical
from veedor.rubric import Language


def wording(language: Language) -> bytes:
    return canonical(yaml.safe_load((files(__name__) / f"{language}.yaml").read_text("utf-8")))
