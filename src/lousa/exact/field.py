"""The operators that follow from addition, multiplication, reciprocal and sign."""

from abc import ABC, abstractmethod
from typing import Any


class FieldElement(ABC):
    """Operands are `Any`: an operator that does not know one returns NotImplemented."""

    __slots__ = ()

    @abstractmethod
    def __add__(self, other: Any) -> Any: ...

    @abstractmethod
    def __mul__(self, other: Any) -> Any: ...

    @abstractmethod
    def __neg__(self) -> Any: ...

    @abstractmethod
    def __truediv__(self, other: Any) -> Any: ...

    @abstractmethod
    def reciprocal(self) -> Any: ...

    @abstractmethod
    def is_negative(self) -> bool:
        """Raises TypeError for a number that is not real."""

    def __radd__(self, other: Any) -> Any:
        return self.__add__(other)

    def __rmul__(self, other: Any) -> Any:
        return self.__mul__(other)

    def __sub__(self, other: Any) -> Any:
        return self + -other

    def __rsub__(self, other: Any) -> Any:
        return -self + other

    def __rtruediv__(self, other: Any) -> Any:
        return self.reciprocal() * other

    def __pow__(self, exponent: int) -> Any:
        base = self if exponent >= 0 else self.reciprocal()
        power = base * 0 + 1
        for _ in range(abs(exponent)):
            power *= base
        return power

    def __abs__(self) -> Any:
        return -self if self.is_negative() else self

    def __lt__(self, other: Any) -> Any:
        return _is_negative(self - other)

    def __gt__(self, other: Any) -> Any:
        return _is_negative(other - self)

    def __le__(self, other: Any) -> Any:
        return not self > other

    def __ge__(self, other: Any) -> Any:
        return not self < other


def _is_negative(value: Any) -> Any:
    return value.is_negative() if isinstance(value, FieldElement) else value < 0
