"""What each provider is sent, and what its answer means. All of it is pure."""

from pydantic import JsonValue

from veedor.exchanges import Exchange, Request, encodable, object_in
from veedor.facts import BY_FILE
from veedor_judging.endpoint import provider_of
from veedor_judging.providers import anthropic, openai
from veedor_judging.providers.concessions import form_of
from veedor_judging.providers.cuts import shortfall_in
from veedor_judging.providers.faults import fault_of

_NOT_PARAMETERS = ("model", "messages", "system", "response_format", "output_config")


def as_sent(endpoint: str, request: Request) -> Request:
    """The body to post, for the endpoint's protocol and what the model's name tells."""
    provider = provider_of(endpoint)
    if provider == "anthropic":
        return anthropic.body_for(request)
    # Azure's strict mode has no bound on lists. A file may go there, and a refusal costs a round.
    bounded = provider != "azure" and endpoint != BY_FILE
    return openai.body_for(request if bounded else openai.unbounded(request))


def exchange_of(sent: Request, status: int, body: str, duration_ms: int = 0) -> Exchange:
    fault = fault_of(status, body)
    return Exchange(
        parameters=parameters_of(sent) | ({} if form_of(sent) else {"response_format": "none"}),
        duration_ms=duration_ms,
        status=status,
        # Providers repeat parts of a key that they refuse.
        body="" if fault == "unauthorised" else encodable(body),
        fault=fault or shortfall_in(sent, body),
    )


def parameters_of(sent: Request) -> dict[str, JsonValue]:
    """All but the model, the prompt and the schema, which are on record elsewhere."""
    parameters = {name: sent[name] for name in sent if name not in _NOT_PARAMETERS}
    if output := anthropic.without_format(object_in(sent.get("output_config"))):
        parameters["output_config"] = output
    if object_in(sent.get("response_format")).get("type") == "json_object":
        parameters["response_format"] = "json_object"
    return parameters
