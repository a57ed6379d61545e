"""Square factors of an integer, found with a bounded amount of work."""

from itertools import chain
from math import isqrt

_LARGEST_DIVISOR = 10_000


def split_square(n: int) -> tuple[int, int] | None:
    """(root, free) with n = root²·free and `free` square-free; None if n is hard to factor."""
    root, free = 1, 1
    for divisor in chain([2], range(3, _LARGEST_DIVISOR, 2)):
        if divisor**3 > n:
            break
        while n % divisor == 0:
            n //= divisor
            if free % divisor:
                free *= divisor
            else:
                root, free = root * divisor, free // divisor
    if isqrt(n) ** 2 == n:
        return root * isqrt(n), free
    # With no divisor up to its cube root, n is a prime or the product of two different ones.
    return (root, free * n) if divisor**3 > n else None
