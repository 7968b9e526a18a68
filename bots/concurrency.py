"""Running coroutines side by side."""

from collections.abc import Coroutine, Iterable
from typing import Any

from twisted.internet.defer import Deferred, FirstError, gatherResults


async def run_concurrently(coroutines: Iterable[Coroutine[Any, Any, Any]]) -> None:
    """Run them all at once. The first to fail is raised as itself."""
    try:
        await gatherResults(
            [Deferred.fromCoroutine(each) for each in coroutines], consumeErrors=True
        )
    except FirstError as error:
        error.subFailure.raiseException()
