"""Bad input raises one of these. A run that fails returns a status instead."""

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """The input cannot be used. Its one argument, a string or a `text.Message`, says why."""


class ShapeError(InputError):
    """An array is empty, ragged, or does not fit another."""


class NotFiniteError(InputError):
    """An array holds NaN or an infinity."""


class SingularError(InputError):
    """A matrix lacks the rank or the definiteness that the operation needs."""


class LimitError(InputError):
    """The input is past a stated limit of size."""


class MissingExtraError(ImportError):
    """An optional dependency is not installed."""


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Wrap the imports of an optional dependency, so that its absence says what to install."""
    try:
        yield
    except ModuleNotFoundError as error:
        from importlib.metadata import requires  # Slow to load, and needed only here.

        needed = [line.split(";")[0] for line in requires("lousa") or () if f"'{extra}'" in line]
        packages = " ".join(f'"{package}"' for package in needed)
        raise MissingExtraError(
            f"{error.name} is missing; for lousa's [{extra}] extra, run: pip install {packages}"
        ) from error
