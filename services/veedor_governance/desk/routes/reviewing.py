"""The results, their patterns, and the calibration of the judge."""

from fastapi import Request, Response

from veedor.access import body_of, read_body, read_model
from veedor_dossier.api import Reviewed
from veedor_governance.desk import (
    issuing,
    patterns,
    rating,
    reconciling,
    rubric,
)
from veedor_governance.desk.overview import Overview, overview
from veedor_governance.desk.routes.common import (
    FILE,
    LARGEST_BODY,
    Lang,
    Name,
    Seated,
    download,
    new_router,
)

router = new_router()


@router.get("/{audit}/results")
async def get_results(sitting: Seated) -> Reviewed:
    """Like every route that shows a score, a finding or a pattern, it records that you saw them."""
    return await issuing.results(sitting)


@router.get("/{audit}/patterns")
async def get_patterns(sitting: Seated, lang: Lang = None) -> patterns.Patterns:
    return await patterns.patterns(sitting, lang)


@router.post("/{audit}/patterns/{pattern}/split", openapi_extra=body_of(patterns.Split))
async def split_pattern(sitting: Seated, pattern: str, request: Request) -> Overview:
    await patterns.split(sitting, pattern, await read_model(patterns.Split, request, LARGEST_BODY))
    return await overview(sitting)


@router.get("/{audit}/patterns/{pattern}/instances/{number}")
async def get_instance(
    sitting: Seated, pattern: str, number: int, lang: Lang = None
) -> patterns.Instance:
    return await patterns.instance(sitting, pattern, number, lang)


@router.post("/{audit}/patterns/{pattern}/read", openapi_extra=body_of(patterns.Reading))
async def read_instance(sitting: Seated, pattern: str, request: Request) -> Overview:
    await patterns.read(sitting, pattern, await read_model(patterns.Reading, request, LARGEST_BODY))
    return await overview(sitting)


@router.post("/{audit}/patterns/{pattern}/assess", openapi_extra=body_of(patterns.Assessing))
async def assess_pattern(sitting: Seated, pattern: str, request: Request) -> Overview:
    await patterns.assess(
        sitting, pattern, await read_model(patterns.Assessing, request, LARGEST_BODY)
    )
    return await overview(sitting)


@router.get("/{audit}/ratings")
async def get_ratings(sitting: Seated, lang: Lang = None) -> rating.Ratings:
    return await rating.ratings(sitting, lang)


@router.get("/{audit}/ratings/{position}")
async def get_conversation_to_rate(sitting: Seated, position: int) -> rating.Card:
    return await rating.card(sitting, position)


@router.put("/{audit}/ratings/{position}", openapi_extra=body_of(rating.Rate))
async def rate(sitting: Seated, position: int, request: Request) -> Overview:
    await rating.rate(sitting, position, await read_model(rating.Rate, request, LARGEST_BODY))
    return await overview(sitting)


@router.get("/{audit}/ratings.xlsx", response_class=Response)
async def get_sheet(sitting: Seated, lang: Lang = None) -> Response:
    return download(issuing.File("ratings.xlsx", await rating.sheet(sitting, lang)))


@router.put("/{audit}/ratings.xlsx", openapi_extra=FILE)
async def put_sheet(sitting: Seated, request: Request, name: Name = "ratings") -> rating.Imported:
    return await rating.import_sheet(sitting, name, await read_body(request, rubric.LARGEST_FILE))


@router.get("/{audit}/calibration")
async def get_calibration(sitting: Seated) -> reconciling.Report:
    return await reconciling.report(sitting)


@router.get("/{audit}/disagreements/{number}")
async def get_disagreement(
    sitting: Seated, number: int, lang: Lang = None
) -> reconciling.DisputeInFull:
    return await reconciling.dispute(sitting, number, lang)


@router.put("/{audit}/disagreements/{number}", openapi_extra=body_of(reconciling.Explain))
async def explain_disagreement(sitting: Seated, number: int, request: Request) -> Overview:
    await reconciling.explain(
        sitting, number, await read_model(reconciling.Explain, request, LARGEST_BODY)
    )
    return await overview(sitting)
