"""A reference set from uploaded files. They are not redacted yet, so they stay in memory."""

from collections.abc import Iterator, Sequence
from functools import cache

from pydantic import TypeAdapter

from veedor.errors import require
from veedor.practice.acts import Labeller
from veedor.practice.reference import ReferenceSet
from veedor.rubric import Rubric
from veedor.yaml_files import decode, parse
from veedor_console.forms import Form, Upload
from veedor_governance.for_practice import as_reference
from veedor_governance.reference import Case, LabelledSet, lines
from veedor_governance.reference.sets import in_order
from veedor_governance.rubrics.loader import baseline, rubric_of
from veedor_ingestion.api import Held, text_of

LARGEST = 20_000_000
_LARGEST_RUBRIC = 2_000_000


def set_in(form: Form) -> ReferenceSet:
    form.file("set")
    rubric = _rubric(form.file("rubric")) if form.files("rubric") else None
    cases = in_order(_cases(form.files("set"), rubric))
    labeller: Labeller = TypeAdapter(Labeller).validate_python(form.text("labelled_by"))
    return as_reference(LabelledSet(cases, []), labeller)


def _rubric(file: Upload) -> Rubric:
    require(len(file.data) <= _LARGEST_RUBRIC, f"{file.name}: over 2 MB, too large for a rubric")
    return rubric_of(parse(file.name, decode(file.name, file.data)))


def _cases(files: Sequence[Upload], rubric: Rubric | None) -> Iterator[Case]:
    in_language, size = cache(baseline), 0
    for file in files:
        held = Held(file.name, file.data)
        for piece in text_of(held):
            size += len(piece)
            require(size <= LARGEST, f"{file.name}: The set is over 20 MB once unpacked.")
        cases = list(lines.cases_in(held, lambda x: rubric or in_language(x or "en")))
        require(cases, f"{file.name}: The file holds no conversation.")
        yield from cases
