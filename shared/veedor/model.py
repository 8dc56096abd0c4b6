"""The base of every contract."""

from pydantic import BaseModel, ConfigDict


class Model(BaseModel):
    """Immutable, closed to unknown fields, and silent about values when validation fails."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        hide_input_in_errors=True,
        allow_inf_nan=False,
        defer_build=True,
    )
