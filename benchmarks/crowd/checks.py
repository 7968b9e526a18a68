"""The verdicts that several scenarios share."""

from benchmarks.crowd.report import Verdict, at_most

ACK_P99_MS = 100
# Two moves of one player within one gathering rightly arrive as one score.
LEAST_SCORES_HEARD = 0.99
# Beyond these the generator, and not the server, may be what was measured.
GENERATOR_LATE_P99_MS, GENERATOR_BUSY = 10, 0.9


def quick_acks(outcomes):
    worst = max(run.timings.ack_p99_ms for run in outcomes)
    return at_most("`ack` p99 of the worst run", worst, ACK_P99_MS, "ms")


def nothing_lost(outcomes, name):
    sent, lost, errors, disconnects = (
        sum(getattr(run, count) for run in outcomes)
        for count in ("sent", "lost", "errors", "disconnects")
    )
    heard = min(run.scores_heard for run in outcomes)
    return Verdict(
        f"{name} loses nothing",
        f"{lost:,} of {sent:,} moves lost, {errors:,} errors, {disconnects:,} disconnects, "
        f"{heard:.1%} of scores heard",
        sent > 0 and not (lost or errors or disconnects) and heard >= LEAST_SCORES_HEARD,
    )


def nothing_forgotten(players_behind):
    return Verdict(
        "Every acked move survives `kill -9`",
        f"{players_behind:,} players behind",
        players_behind == 0,
    )


def valid_load(outcomes):
    late = max(run.timings.late_p99_ms for run in outcomes)
    busy = max(run.generator_busy for run in outcomes)
    return Verdict(
        f"Valid runs: the generator at most {GENERATOR_LATE_P99_MS} ms late (p99) "
        f"and {GENERATOR_BUSY:.0%} busy",
        f"{late:.1f} ms, {busy:.0%}",
        late <= GENERATOR_LATE_P99_MS and busy <= GENERATOR_BUSY,
    )
