"""The progress bar. Its callback also gives Python the chance to raise KeyboardInterrupt."""

from __future__ import annotations

import sys
import threading
import time
from collections.abc import Callable
from typing import Any

from grn._library import Pointer, callback, ffi

_SECONDS_BEFORE_BAR = 0.5


class Bar:
    """Appears on terminals and in notebooks, once a call has run long enough to read it."""

    def __init__(self) -> None:
        self._due = time.monotonic() + _SECONDS_BEFORE_BAR
        self._bar: Any = None

    def __call__(self, stage: str, done: float) -> None:
        if self._bar is None and time.monotonic() >= self._due:
            from tqdm import tqdm

            self._bar = tqdm(
                desc=stage,
                total=1,
                leave=False,
                disable=False if "ipykernel" in sys.modules else None,
                bar_format="{l_bar}{bar}| {elapsed}",
            )
        if self._bar is not None:
            self._bar.n = done
            self._bar.set_description(stage)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
        self._bar = None


class _Listeners(threading.local):
    """Who hears of the calls that are running on this thread, innermost last."""

    def __init__(self) -> None:
        self.stack: list[Callable[[str, float], object] | None] = []


listeners = _Listeners()


def report(stage: str, done: float) -> None:
    if listeners.stack and listeners.stack[-1] is not None:
        listeners.stack[-1](stage, done)


def _report(user_data: Pointer, stage: Pointer, done: float) -> int:
    report(ffi.string(stage).decode(), done)
    return 0


REPORT = callback(ffi.typeof("grn_progress_callback"), _report)
