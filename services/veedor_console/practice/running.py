"""Outside auditors, indicators, the corpus and the register of the method's versions."""

from collections.abc import Awaitable, Callable
from typing import TypeVar, get_args

from fastapi import APIRouter, Response

from veedor.model import Model
from veedor.practice.acts import Sector
from veedor_console.guard import Page, public
from veedor_console.practice.frame import Acting, Screen, member_of, posted, render
from veedor_console.visit import Visit
from veedor_governance.rubrics import library
from veedor_practice import accreditation, recurring, versions
from veedor_practice import corpus as pooling
from veedor_practice import indicators as measuring
from veedor_practice.member import Member, need

M = TypeVar("M", bound=Model)

router = APIRouter(prefix="/practice")


@router.get("/outsiders")
async def outsiders(page: Page, acting: Acting) -> Response:
    need(acting.of_practice, "not_of_practice")
    others = acting.state.people.items() if acting.steward else ()
    taken = {acting.id, *acting.book.accredited, *(k for k, each in others if each.administrator)}
    return render(
        page,
        acting,
        "outsiders",
        outsiders=await accreditation.outsiders(acting),
        others=[(k, f"{each.name} ({k})") for k, each in others if each.active and k not in taken],
        clients=[(each, acting.clients[each].name) for each in acting.serves()],
    )


@router.get("/indicators")
async def indicators(page: Page, acting: Acting) -> Response:
    found, recur = await measuring.indicators(acting), await recurring.candidates(acting)
    return render(page, acting, "indicators", found=found, candidates=recur.candidates)


@router.get("/corpus")
async def corpus(page: Page, acting: Acting) -> Response:
    kinds = library.kinds().values()
    return render(
        page,
        acting,
        "corpus",
        corpus=await pooling.corpus(acting) if acting.serves() else None,
        least=pooling.LEAST_CLIENTS,
        consents=await pooling.consents(acting),
        sectors=get_args(Sector),
        library=library.templates(),
        mechanisms={name: text for kind in kinds for name, text in kind.mechanisms.items()},
    )


async def method(page: Visit, acting: Member | None) -> Response:
    return render(page, acting, "method", register=await versions.register(page.front.ports.store))


@router.get("/method")
@public
async def method_register(page: Page) -> Response:
    return await method(page, await member_of(page) if page.who else None)


def _form(
    path: str, screen: Screen, work: Callable[[Member, M], Awaitable[None]], model: type[M]
) -> None:
    """A form whose fields are those of the model."""

    async def route(page: Page, acting: Acting) -> Response:
        said = {name: page.form.text(name) for name in model.model_fields}
        return await posted(page, acting, screen, lambda: work(acting, model.model_validate(said)))

    router.post(path)(route)


_form("/accredit", outsiders, accreditation.accredit, accreditation.Accredit)
_form("/review", outsiders, accreditation.review, accreditation.Review)
_form("/reinstate", outsiders, accreditation.reinstate, accreditation.Reinstate)
_form("/consent", corpus, pooling.consent, pooling.Agree)
_form("/withdraw", corpus, pooling.withdraw, pooling.Withdraw)
_form("/method", method, versions.approve, versions.Approve)


@router.post("/ties")
async def declare_ties(page: Page, acting: Acting) -> Response:
    async def work() -> None:
        ties = page.form.text("ties")
        none = page.form.text("tied") == "no" and not ties
        said = accreditation.Declare(client=page.form.text("client"), ties=None if none else ties)
        await accreditation.declare_ties(acting, said)

    return await posted(page, acting, outsiders, work)
