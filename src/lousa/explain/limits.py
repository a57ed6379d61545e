"""How large a problem may be, so that every derivation finishes quickly."""

from typing import Any

from lousa.arrays import Array
from lousa.errors import LimitError
from lousa.exact.surd import field_basis, parts
from lousa.exact.vectors import whole
from lousa.explain.messages.givens import Says

SHORTER_SIDE = 12
LONGER_SIDE = 24
DIGITS = 30
# Of side² × digits × 4^roots: each independent square root doubles terms and their lengths.
WORK = 10_000
_LONGEST_TEXT = 30_000
_LARGEST_FIELD = 32


def require_short(values: Any, name: str) -> None:
    """Refuse, before reading it, what is far too long."""
    size = len(values) if isinstance(values, str | list | tuple) else 0
    if size > (_LONGEST_TEXT if isinstance(values, str) else LONGER_SIDE):
        raise LimitError(Says.too_large(name=name, short=SHORTER_SIDE, long=LONGER_SIDE))


def require_small(entries: Array, name: str) -> None:
    *shorter, longer = sorted((1, *entries.shape))
    if shorter[-1] > SHORTER_SIDE or longer > LONGER_SIDE:
        raise LimitError(Says.too_large(name=name, short=SHORTER_SIDE, long=LONGER_SIDE))


def require_simple(givens: list[Array], name: str) -> None:
    """Limit the digits of the newest given, and the square roots of all of them together."""
    field = len(field_basis((x for given in givens for x in given.flat), _LARGEST_FIELD))
    digits = DIGITS
    if field > 1:
        side = max(max(given.shape, default=1) for given in givens)
        digits = min(DIGITS, WORK // (side * field) ** 2)
    bound = 10**digits
    for given in givens if field > 1 else givens[-1:]:
        scaled, denominator = whole(given)
        sizes = (abs(c) * r for x in scaled.flat for r, c in parts(x)[0].items())
        if max(denominator, *sizes) >= bound:
            says = Says.too_many_digits if digits == DIGITS else Says.too_many_roots
            raise LimitError(says(name=name, digits=DIGITS))
