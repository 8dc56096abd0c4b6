"""The chore that has each alert recorded, shown as a metric, and sent until it is taken."""

import json

import structlog

from veedor.events import Fact, Proposal
from veedor.monitoring import GROUP, AlertSent, MonitoringState
from veedor.ports import Ports
from veedor.tasks import together
from veedor.telemetry import metrics
from veedor_monitoring import webhook
from veedor_monitoring.alerts import Alert, alerts_of
from veedor_monitoring.apart import passing_over
from veedor_monitoring.board import Board, Notice
from veedor_monitoring.keeping import Keeper, every_board
from veedor_monitoring.plan import Watched, author

MOST_TRIES = 12
_REPEAT_SECONDS, _LONGEST_PAUSE = 20, 3600
_TOLD = {"segment", "measure", "criterion", "new_kind"}
_TOLD |= {"baseline_rate", "baseline_size", "faults", "size"}
_log = structlog.get_logger()


async def announce(ports: Ports) -> list[Proposal]:
    boards, counts = await every_board(ports.store), {}
    for client, board in boards.items():
        with passing_over(client, "a count of alerts"):
            state = await MonitoringState.load(ports.store, client)
            counts[client] = sum(purges == board.purges for purges in state.open.values())
    metrics.OPEN_ALERTS.clear()
    for client, count in counts.items():
        metrics.OPEN_ALERTS.labels(client).set(count)
        # Prometheus sees no increase in a series that begins at its first fault.
        metrics.MONITORING_FAULTS.labels(client).inc(0)
    busy = (_apart(client, board, ports) for client, board in boards.items() if board.notices)
    return [proposal for proposals in await together(*busy) for proposal in proposals]


async def _apart(client: str, board: Board, ports: Ports) -> list[Proposal]:
    with passing_over(client, "alerts"):
        return await _advance(client, board, ports)
    return []


async def _advance(client: str, board: Board, ports: Ports) -> list[Proposal]:
    if (watched := await Watched.load(ports.store, client, even_if_off=True)) is None:
        return []
    keeper, now = Keeper(ports.store, client, board.purges), ports.clock().timestamp()
    recorded = {alert.id: alert for alert in await alerts_of(watched, board)}
    sends = watched.state.on and watched.plan.webhook is not None

    async def take(board: Board) -> list[Notice]:
        board.notices = [n for n in board.notices if not _is_done(n, recorded, sends)]
        for notice in board.notices:
            if notice.tries and not sends:
                notice.delivered = bool(notice.delivered)
        return [n for n in board.notices if _claim(n, n.raised.alert in recorded, now)]

    due = await keeper.change(take) or []
    steps = (_step(each, recorded.get(each.raised.alert), watched, ports) for each in due)
    return [author(client, GROUP).propose(fact) for fact in await together(*steps) if fact]


def _is_done(notice: Notice, recorded: dict[str, Alert], sends: bool) -> bool:
    alert = recorded.get(notice.raised.alert)
    return alert is not None and (alert.delivered is not None or not (sends or notice.tries))


def _claim(notice: Notice, is_recorded: bool, now: float) -> bool:
    """Whether its next step is due. If so, no other replica takes that step for a while."""
    if notice.due > now and not (is_recorded and notice.tries == 0):
        return False
    notice.due = now + _REPEAT_SECONDS
    notice.tries += is_recorded and notice.delivered is None
    return True


async def _step(notice: Notice, alert: Alert | None, watched: Watched, ports: Ports) -> Fact | None:
    if alert is None:
        return notice.raised
    if notice.delivered is None and watched.plan.webhook:
        now = int(ports.clock().timestamp())
        body = _body(watched, alert)
        if cause := await webhook.failure_to_deliver(watched.plan.webhook, alert.id, now, body):
            _failed(notice, cause, watched.client, ports.clock().timestamp())
        else:
            notice.delivered = True
        await _save(notice, watched.keeper)
    if notice.delivered is None:
        return None
    return AlertSent(alert=alert.id, delivered=notice.delivered, tries=notice.tries)


def _failed(notice: Notice, cause: str, client: str, now: float) -> None:
    told = {"client": client, "alert": notice.raised.alert, "tries": notice.tries, "cause": cause}
    if notice.tries >= MOST_TRIES:
        notice.delivered = False
        _log.error("monitoring gave up sending an alert", **told)
    else:
        notice.due = now + min(3.0**notice.tries, _LONGEST_PAUSE)
        _log.warning("monitoring's webhook did not take an alert", **told)


async def _save(notice: Notice, keeper: Keeper) -> None:
    async def put(board: Board) -> None:
        board.notices = [notice if each.raised == notice.raised else each for each in board.notices]

    await keeper.change(put)


def _body(watched: Watched, alert: Alert) -> bytes:
    told = alert.model_dump(mode="json")
    data = {"client": watched.client, "id": alert.id} | {name: told[name] for name in sorted(_TOLD)}
    return json.dumps(
        {"type": "monitoring.alert", "timestamp": told["raised_at"], "data": data}
    ).encode()
