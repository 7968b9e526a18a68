from collections.abc import Callable
from typing import Generic, ParamSpec

P = ParamSpec("P")


class Signal(Generic[P]):
    """Lets a part tell of something without knowing who listens. Listeners are called in order."""

    def __init__(self) -> None:
        self._listeners: list[Callable[P, object]] = []

    def connect(self, listener: Callable[P, object]) -> None:
        self._listeners.append(listener)

    def emit(self, *arguments: P.args, **keywords: P.kwargs) -> None:
        for listener in self._listeners:
            listener(*arguments, **keywords)
