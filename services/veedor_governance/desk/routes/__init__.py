"""The desk over HTTP. An act answers with where the engagement then stands."""

from fastapi import APIRouter

from veedor_governance.desk.routes import course, ending, preparing, reviewing

router = APIRouter()
for _part in (course, preparing, reviewing, ending):
    router.include_router(_part.router)
