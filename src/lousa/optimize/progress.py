"""A progress bar for long runs. It appears only on a terminal, and only where tqdm is installed."""

import sys
from contextlib import suppress
from typing import Any, Self

DELAY = 1.0  # Seconds before a bar appears, so that a quick run prints nothing.


class Progress:
    """A count of work done out of `total`: call `advance`, or give it to `run` as an observer.

    Use it in a `with` block, which wipes the bar from the terminal however the block ends.
    """

    def __init__(
        self, total: int | None = None, label: str = "", *, unit: str = "step", show: bool = True
    ) -> None:
        self.done = 0
        self._bar: Any = None
        if show and sys.stderr is not None and sys.stderr.isatty():
            with suppress(ModuleNotFoundError):
                from tqdm import tqdm

                self._bar = tqdm(total=total, desc=label, unit=unit, delay=DELAY, leave=False)

    def advance(self, count: int = 1, note: str = "") -> None:
        """Count `count` more units. A `note` is shown after the bar."""
        self.done += count
        if self._bar is not None:
            if note:
                self._bar.set_postfix_str(note, refresh=False)
            self._bar.update(count)

    def __call__(self, step: int, point: object) -> None:
        self.advance(step - self.done)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._bar is not None:
            self._bar.close()
