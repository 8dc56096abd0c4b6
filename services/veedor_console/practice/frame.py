"""What the practice's pages share: the person, the tabs, and the way of a form."""

from collections.abc import Awaitable, Callable
from typing import Annotated

from fastapi import Depends, Response

from veedor.method import FULL_METHOD
from veedor_console.guard import Page
from veedor_console.problems import REFUSALS
from veedor_console.visit import Visit
from veedor_governance.for_practice import LIBRARY
from veedor_practice.accreditation import late_reviews
from veedor_practice.member import Member, member

Screen = Callable[[Visit, Member], Awaitable[Response]]


async def member_of(page: Page) -> Member:
    return await member(page.front, page.person.id, LIBRARY)


Acting = Annotated[Member, Depends(member_of)]


def tabs_for(acting: Member | None) -> list[str]:
    if acting and acting.of_practice:
        return ["qualification", "outsiders", "indicators", "corpus", "method"]
    return ["corpus", "method"] if acting and acting.serves(["client_approver"]) else ["method"]


def render(page: Visit, acting: Member | None, tab: str, /, **values: object) -> Response:
    shared = {
        "tab": tab,
        "tabs": tabs_for(acting),
        "me": acting,
        "late": late_reviews(acting) if acting else 0,
        "least_kappa": FULL_METHOD.min_kappa,
    }
    return page.render(f"practice/{tab}.html", **shared, **values)


async def posted(
    page: Visit, acting: Member, screen: Screen, work: Callable[[], Awaitable[None]]
) -> Response:
    """A screen is named after its tab."""
    try:
        await work()
    except REFUSALS as error:
        return await screen(page.failed(error), acting)
    return page.redirect(f"/practice/{screen.__name__}", "practice.recorded")
