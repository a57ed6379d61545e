"""How large a problem may be, so that every derivation finishes quickly."""

from collections.abc import Sized
from typing import Any

from lousa.arrays import Array
from lousa.errors import LimitError
from lousa.exact.surd import Surd, field_basis
from lousa.exact.vectors import whole
from lousa.explain.messages.givens import Says

SHAPES = (12, 24), (24, 12), (200, 6)
DIGITS = 30
# Of side² × digits × 4^roots: each independent square root doubles terms and their lengths.
WORK = 20_000
_LONGEST_TEXT = 50_000
_LARGEST_FIELD = 32


def require_short(values: Any, name: str) -> None:
    """Refuse, before reading it, what is far too long."""
    if isinstance(values, str):
        if len(values) > _LONGEST_TEXT:
            raise _too_large(name)
    elif isinstance(values, Sized) and getattr(values, "ndim", None) != 0:
        require_small((len(values), 1), name)


def require_small(shape: tuple[int, ...], name: str) -> None:
    if not any(shape[0] <= rows and shape[1] <= columns for rows, columns in SHAPES):
        raise _too_large(name)


def _too_large(name: str) -> LimitError:
    return LimitError(Says.too_large(name=name, shapes=[f"{m}×{n}" for m, n in SHAPES]))


def require_simple(givens: list[Array], name: str) -> None:
    """Limit the digits of the newest given, and the square roots of all of them together."""
    if _size(givens[-1]) >= 10**DIGITS:
        raise LimitError(Says.too_many_digits(name=name, digits=DIGITS))
    entries = [x for given in givens for x in given.ravel().tolist()]
    if Surd in map(type, entries):
        side = max(min(max(given.shape), 12) for given in givens)
        digits = WORK // (side * len(field_basis(entries, _LARGEST_FIELD))) ** 2
        if max(map(_size, givens)) >= 10**digits:
            raise LimitError(Says.too_many_roots(name=name))


def _size(given: Array) -> int:
    """The largest integer in sight, once the entries are over their common denominator."""
    scaled, denominator = whole(given)
    entries = scaled.ravel().tolist()
    sizes = [max(map(abs, x.terms.values())) if type(x) is Surd else abs(x) for x in entries]
    return int(max(denominator, *sizes))
