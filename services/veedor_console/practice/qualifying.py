"""Qualifying on the reference set, on the screen that calibration rates on."""

import asyncio

from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse
from pydantic import ValidationError

from veedor_console.guard import Page, accepts
from veedor_console.practice.frame import Acting, posted, render, tabs_for
from veedor_console.practice.sets import LARGEST, set_in
from veedor_console.problems import REFUSALS
from veedor_governance.people import Wrong
from veedor_practice import drift, qualifying, references
from veedor_practice.member import need
from veedor_practice.standing import standing

router = APIRouter(prefix="/practice")

_HOME = "/practice/qualification"


@router.get("")
async def start(page: Page, acting: Acting) -> Response:
    return page.redirect(f"/practice/{tabs_for(acting)[0]}")


@router.get("/qualification")
async def qualification(page: Page, acting: Acting) -> Response:
    need(acting.of_practice, "not_of_practice")
    paper = await qualifying.paper(acting) if acting.book.unfinished(acting.id) else None
    values = {"standing": await standing(acting), "paper": paper, "size": references.PAPER}
    return render(page, acting, "qualification", **values)


@router.post("/requirement")
async def requirement(page: Page, acting: Acting) -> Response:
    said = qualifying.Require(required=page.form.text("required") == "yes")
    return await posted(
        page, acting, qualification, lambda: qualifying.set_requirement(acting, said)
    )


@router.post("/reference")
@accepts(LARGEST)
async def adopt(page: Page, acting: Acting) -> Response:
    async def work() -> None:
        need(acting.steward, "not_steward")
        await references.adopt(acting, await asyncio.to_thread(set_in, page.form))

    return await posted(page, acting, qualification, work)


@router.post("/judges")
@accepts(20_000_000)
async def record_judge(page: Page, acting: Acting) -> Response:
    async def work() -> None:
        try:
            saved = drift.Evaluation.model_validate_json(page.form.file("result").data)
        except ValidationError:
            raise Wrong("not_an_evaluation", "takes a saved evaluation", "result") from None
        await drift.record_judge(acting, saved)

    return await posted(page, acting, qualification, work)


@router.post("/begin")
async def begin(page: Page, acting: Acting) -> Response:
    try:
        said = qualifying.Begin.model_validate({"languages": page.form.texts("languages")})
        await qualifying.begin(acting, said)
    except REFUSALS as error:
        return await qualification(page.failed(error), acting)
    return page.redirect("/practice/rate/1")


@router.post("/finish")
async def finish(page: Page, acting: Acting) -> Response:
    said = qualifying.Finish(give_up=page.form.checked("give_up"))
    try:
        await qualifying.finish(acting, said)
    except REFUSALS as error:
        return await qualification(page.failed(error), acting)
    return page.redirect(_HOME)


@router.get("/rate")
async def all_conversations(page: Page) -> Response:
    return page.redirect(_HOME)


@router.get("/rate/{position:int}")
async def card(position: int, page: Page, acting: Acting) -> Response:
    paper = await qualifying.paper(acting, page.t.language)
    return page.render(
        "reviews/card.html",
        at="/practice",
        audit={"id": "practice"},
        must_rate=True,
        ratings=paper,
        card=await qualifying.sheet(acting, position),
        positions=[each.position for each in paper.places],
    )


@router.post("/rate/{position:int}")
async def rate(position: int, page: Page, acting: Acting) -> Response:
    scripted = page.request.headers.get("accept", "").startswith("application/json")
    paper, form = await qualifying.paper(acting), page.form
    # In another attempt, the same position is another conversation.
    need(form.number("attempt") == paper.attempt, "no_attempt")
    answers = {q.code: form.text(f"answer:{q.code}") or form.text("rest") for q in paper.questions}
    try:
        if not all(answers.values()):
            raise Wrong("unanswered", "every criterion needs an answer")
        said = qualifying.Rate.model_validate({"answers": answers})
        await qualifying.rate(acting, position, said)
    except REFUSALS as error:
        if scripted:
            raise
        return await card(position, page.failed(error), acting)
    left = [each.position for each in paper.places if not each.done and each.position != position]
    following = min(left, key=lambda each: (each < position, each), default=None)
    path = f"/practice/rate/{following}" if following else _HOME
    if scripted:
        return JSONResponse({"next": path, "rated": len(paper.places) - len(left)})
    return page.redirect(path)
