"""The readers name the option that settles a doubt. On a page, that is a field of the upload."""

import re

from veedor.errors import BadInput
from veedor_console.language import Words
from veedor_governance.desk.intake import MAPPING

_OPTIONS = {
    "roles": re.compile(r"--role\b(?: (NAME=\w+(?: \(or human_agent\))?))?"),
    "sheets": re.compile(r"--sheet\b(?: NAME)?"),
    "mapping": re.compile(r"--mapping FILE"),
    "day_order": re.compile(r"--day-order dmy or --day-order mdy"),
}


class Unsettled(BadInput):
    code = "unsettled"

    def __init__(self, message: str, field: str) -> None:
        super().__init__(message)
        self.field = field


def by_field(error: Exception, t: Words) -> Exception:
    """The same error, unless a field settles it."""
    message = str(error) if isinstance(error, BadInput) else ""
    named = (field for field, option in _OPTIONS.items() if option.search(message))
    if field := "mapping" if message.startswith(MAPPING) else next(named, None):
        advice = t("intake.settle", field=t(f"intake.{field}"))
        cause = t("error.bad_value", cause=with_fields(message, t))
        return Unsettled(f"{advice} {cause}", field)
    return error


def with_fields(message: str, t: Words) -> str:
    for field, option in _OPTIONS.items():
        while found := option.search(message):
            example = f", as {found[1]}" if found.lastindex else ""
            said = f"the field “{t(f'intake.{field}')}”{example}"
            message = message[: found.start()] + said + message[found.end() :]
    return message
