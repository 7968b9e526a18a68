"""The figures of a run, and what they mean."""

from typing import Any

from bots.load.plan import Plan
from bots.load.tally import Tally
from twisted_server.translation import gettext as _

PERCENTILES = (50, 90, 99)
SLOW_MS = 250  # a player notices this
# Late sending spoils the figures once it is both noticeable and a fair part of them.
LATE_MS, LATE_SHARE = 20, 0.25
BUSY_CPU_SHARE = 0.9
_BAND_TOPS_MS = [digit * 10**power for power in range(7) for digit in (1, 2, 5)]


def make_report(plan: Plan, tally: Tally, processes: int, stopped: bool) -> dict[str, Any]:
    acked, behind = tally.ack.count, _why_behind(tally)
    times = {
        f"{name}_{label}_ms": histogram.percentile(percent)
        for name, histogram in (("ack", tally.ack), ("seen", tally.seen), ("late", tally.late))
        for label, percent in (*((f"p{each}", each) for each in PERCENTILES), ("max", 100))
    }
    return {
        "rooms": plan.rooms,
        "players": plan.players,
        "rate": plan.rate,
        "seconds": round(tally.seconds, 2),
        "stopped": stopped,
        "moves": tally.moves,
        "acked": acked,
        "acked_per_s": round(acked / tally.seconds, 1) if tally.seconds else 0,
        "seen": tally.seen.count,
        "lost": tally.lost,
        "errors": tally.errors,
        "refusals": tally.refusals,
        "drops": tally.drops,
        "turned_away": tally.turned_away,
        **times,
        "bands": _bands(tally),
        "processes": processes,
        "generator_cpu": round(tally.cpu_share, 2),
        "unsent": tally.unsent,
        "generator_behind": bool(behind),
        "verdict": _verdict(tally, behind),
        "seed": plan.seed,
    }


def _why_behind(tally: Tally) -> list[str]:
    causes = []
    late_ms, ack_ms = tally.late.percentile(99) or 0, tally.ack.percentile(99) or 0
    if late_ms > max(LATE_MS, LATE_SHARE * ack_ms):
        causes.append(_("1%% of its moves left %(ms)s ms late or more") % {"ms": f"{late_ms:,.0f}"})
    if tally.cpu_share > BUSY_CPU_SHARE:
        causes.append(
            _("one of its processes used %(share)s of a core") % {"share": f"{tally.cpu_share:.0%}"}
        )
    if tally.unsent:
        causes.append(_("it never sent %(count)s of the moves") % {"count": f"{tally.unsent:,}"})
    return causes


def _verdict(tally: Tally, behind: list[str]) -> str:
    sentences = []
    if tally.lost:
        sentences.append(
            _("Moves that got no answer: %(lost)s of %(moves)s.")
            % {"lost": f"{tally.lost:,}", "moves": f"{tally.moves:,}"}
        )
    if tally.refusals:
        sentences.append(_("Moves refused: %(causes)s.") % {"causes": _by_cause(tally.refusals)})
    if tally.drops:
        sentences.append(_("Connections ended: %(causes)s.") % {"causes": _by_cause(tally.drops)})
    ack_ms = tally.ack.percentile(99)
    if sentences:
        sentences.insert(0, _("The server did not carry this load."))
    elif ack_ms is None:
        sentences.append(_("No move was due, so nothing was measured."))
    else:
        if behind:
            text = _("Every move sent was answered, 99%% of them within %(ms)s ms.")
        elif ack_ms > SLOW_MS:
            text = _(
                "The server was slow enough for players to notice: it answered every move, "
                "99%% of them within %(ms)s ms."
            )
        else:
            text = _("The server kept up: it answered every move, 99%% of them within %(ms)s ms.")
        sentences.append(text % {"ms": f"{ack_ms:,.0f}"})
    if "rate_limited" in tally.refusals:
        sentences.append(
            _(
                "Each player moved faster than one connection may: "
                "use more players at a lower rate, or raise SUDOKU_MESSAGES_PER_S."
            )
        )
    if tally.turned_away:
        sentences.append(
            _("Logins that found the server full or busy, and tried again: %(count)s.")
            % {"count": f"{tally.turned_away:,}"}
        )
    if behind:
        sentences.append(
            _(
                "The load generator itself fell behind (%(causes)s), "
                "so the server may be faster than these figures say."
            )
            % {"causes": "; ".join(behind)}
        )
    return " ".join(sentences)


def _by_cause(counts: dict[str, int]) -> str:
    return ", ".join(f"{count:,} ({cause})" for cause, count in sorted(counts.items()))


def _bands(tally: Tally) -> list[dict[str, int]]:
    """How many times fell in each band, from the first that has any to the last."""
    bands: list[dict[str, int]] = []
    acked = seen = 0
    for top in _BAND_TOPS_MS:
        if (acked, seen) == (tally.ack.count, tally.seen.count):
            break
        acked_before, seen_before = acked, seen
        acked, seen = tally.ack.count_up_to(top), tally.seen.count_up_to(top)
        if acked or seen:
            bands.append({"up_to_ms": top, "ack": acked - acked_before, "seen": seen - seen_before})
    return bands
