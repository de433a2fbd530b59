"""What a process keeps in memory. A value lasts while the database gives it the same version."""

import threading
from collections.abc import Callable, Hashable
from typing import Any, Generic, TypeVar

Value = TypeVar("Value")


class Cache(Generic[Value]):
    def __init__(self, most: int | None = None) -> None:
        self._most = most
        self._kept: dict[Hashable, tuple[Any, Value]] = {}
        self._lock = threading.RLock()  # so that readers who find the same change build once

    def __contains__(self, key: Hashable) -> bool:
        return key in self._kept

    def get(self, key: Hashable, version: Any, build: Callable[[Value | None], Value]) -> Value:
        """The value for this key and version. `build` is given the outdated value, if any."""
        with self._lock:
            kept = self._kept.pop(key, None)
            if not kept or kept[0] != version:
                kept = version, build(kept[1] if kept else None)
            self._kept[key] = kept
            if self._most and len(self._kept) > self._most:
                del self._kept[next(iter(self._kept))]  # the one unused for longest
            return kept[1]
