"""The exact value of one typed entry, such as `0.7`, `-1/3`, `2√3` or `(1+sqrt(5))/2`."""

import re
from fractions import Fraction

from lousa.errors import InputError, LimitError
from lousa.exact.messages import Says
from lousa.exact.radicals import exact_sqrt
from lousa.exact.surd import Exact, field_basis

_TOKEN = re.compile(r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?|\S")
_LONGEST = 200
_LARGEST_FIELD = 32


def parse_number(text: str) -> Exact:
    """Raises an InputError whose message completes the sentence '"text" …'."""
    text = text.lower()
    if len(text) > _LONGEST or re.search(r"\de[-+]?0*[1-9]\d{3}|\.e[-+]?0*[1-9]\d{3}", text):
        raise LimitError(Says.too_long())
    parser = _Parser(_TOKEN.findall(re.sub("sqrt|raiz", "√", text)))
    try:
        value = parser.sum()
    except ZeroDivisionError:
        raise InputError(Says.divides_by_zero()) from None
    if parser.tokens:
        raise InputError(Says.not_a_number())
    return value


class _Parser:
    """Recursive descent: each method takes its own tokens from the front."""

    def __init__(self, tokens: list[str]) -> None:
        self.tokens = tokens
        self.roots: list[Exact] = []

    def take(self, *choices: str) -> str | None:
        return self.tokens.pop(0) if self.tokens and self.tokens[0] in choices else None

    def sum(self) -> Exact:
        value = self.term()
        while sign := self.take("+", "-"):
            value = value + self.term() if sign == "+" else value - self.term()
        return value

    def term(self) -> Exact:
        value, operator = self.factor(), None
        while self.tokens and self.tokens[0] in ("*", "/", "√"):
            if self.tokens[0] == "√" and operator == "/":
                raise InputError(Says.root_after_slash())
            operator = self.take("*", "/")
            value = value / self.factor() if operator == "/" else value * self.factor()
        return value

    def factor(self) -> Exact:
        if sign := self.take("+", "-"):
            return self.factor() if sign == "+" else -self.factor()
        if self.take("√"):
            return self.root(self.factor())
        if self.take("("):
            value = self.sum()
            if self.take(")"):
                return value
        elif self.tokens and re.search("[0-9]", self.tokens[0]):
            return Fraction(self.tokens.pop(0))
        raise InputError(Says.not_a_number())

    def root(self, radicand: Exact) -> Exact:
        if radicand < 0:
            raise InputError(Says.not_a_number())
        if (root := exact_sqrt(radicand)) is None:
            raise InputError(Says.not_a_surd())
        self.roots.append(root)
        if len(field_basis(self.roots, _LARGEST_FIELD)) > _LARGEST_FIELD:
            raise LimitError(Says.too_long())
        return root
