"""A formula as a list of operations, each on earlier entries, and its exact derivatives.

A derivative is more entries on the same tape, so it can be differentiated in turn.
"""

import math
import operator
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

type Node = int  # A position on the tape.
type Entry = tuple[str, Any, Any]
type Program = Callable[[Any], list[Any]]
type Rule = Callable[["Tape", Node, Node], Node]

OPERATORS = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": operator.pow,
}


def _cosine_of_asin(t: "Tape", u: Node) -> Node:
    return t.call("sqrt", t.op("-", t.one, t.op("*", u, u)))


def _inverse_square(t: "Tape", u: Node) -> Node:
    return t.op("^", u, t.number(-2))


# Each function, and its derivative in terms of its argument u and its value y.
FUNCTIONS: dict[str, tuple[Callable[[Any], Any], Rule]] = {
    "exp": (np.exp, lambda t, u, y: y),
    "log": (np.log, lambda t, u, y: t.op("/", t.one, u)),
    "log2": (np.log2, lambda t, u, y: t.op("/", t.number(1 / math.log(2)), u)),
    "log10": (np.log10, lambda t, u, y: t.op("/", t.number(1 / math.log(10)), u)),
    "sqrt": (np.sqrt, lambda t, u, y: t.op("/", t.number(0.5), y)),
    "abs": (np.abs, lambda t, u, y: t.call("sign", u)),
    "sign": (np.sign, lambda t, u, y: t.zero),
    "sin": (np.sin, lambda t, u, y: t.call("cos", u)),
    "cos": (np.cos, lambda t, u, y: t.negative(t.call("sin", u))),
    "tan": (np.tan, lambda t, u, y: _inverse_square(t, t.call("cos", u))),
    "asin": (np.arcsin, lambda t, u, y: t.op("/", t.one, _cosine_of_asin(t, u))),
    "acos": (np.arccos, lambda t, u, y: t.op("/", t.number(-1), _cosine_of_asin(t, u))),
    "atan": (np.arctan, lambda t, u, y: t.op("/", t.one, t.op("+", t.one, t.op("*", u, u)))),
    "sinh": (np.sinh, lambda t, u, y: t.call("cosh", u)),
    "cosh": (np.cosh, lambda t, u, y: t.call("sinh", u)),
    "tanh": (np.tanh, lambda t, u, y: _inverse_square(t, t.call("cosh", u))),
}


class Tape:
    """Equal subexpressions share one entry, and operations on numbers are done at once."""

    zero: Node
    one: Node

    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self._positions: dict[Entry, Node] = {}
        self.zero, self.one = self.number(0), self.number(1)

    def number(self, value: float) -> Node:
        return self._node(("number", np.float64(value), None))

    def variable(self, name: str) -> Node:
        return self._node(("variable", name, None))

    def is_number(self, node: Node) -> bool:
        return self.entries[node][0] == "number"

    def call(self, name: str, u: Node) -> Node:
        if self.is_number(u):
            with np.errstate(all="ignore"):
                return self.number(FUNCTIONS[name][0](self.entries[u][1]))
        return self._node((name, u, None))

    def op(self, symbol: str, a: Node, b: Node) -> Node:
        if self.is_number(a) and self.is_number(b):
            with np.errstate(all="ignore"):
                return self.number(OPERATORS[symbol](self.entries[a][1], self.entries[b][1]))
        if b == (self.zero if symbol in "+-" else self.one):
            return a
        if (symbol, a) in (("+", self.zero), ("*", self.one)):
            return b
        return self._node((symbol, a, b))

    def negative(self, u: Node) -> Node:
        return self.op("*", self.number(-1), u)

    def gradient(self, output: Node, variables: Sequence[Node]) -> list[Node]:
        """The chain rule, from the output back to the variables."""
        slopes = {output: self.one}
        for node in range(output, -1, -1):
            for operand, partial in self._partials(node) if node in slopes else ():
                if partial != self.zero and not self.is_number(operand):
                    term = self.op("*", slopes[node], partial)
                    slopes[operand] = self.op("+", slopes.get(operand, self.zero), term)
        return [slopes.get(variable, self.zero) for variable in variables]

    def program(self, outputs: Sequence[Node], variables: Sequence[Node]) -> Program:
        """A function from the values of the variables, numbers or arrays, to the outputs."""
        needed = set(outputs)
        steps: list[tuple[Node, Callable[..., Any], Node, Node | None]] = []
        for node in range(max(outputs), -1, -1):
            kind, a, b = self.entries[node]
            if node in needed and kind not in ("number", "variable"):
                needed.update((a,) if b is None else (a, b))
                steps.append((node, FUNCTIONS[kind][0] if b is None else OPERATORS[kind], a, b))
        steps.reverse()
        numbers = [value if kind == "number" else None for kind, value, _ in self.entries]

        @np.errstate(all="ignore")
        def evaluate(w: Any) -> list[Any]:
            values = numbers.copy()
            for node, value in zip(variables, w, strict=True):
                values[node] = value
            for node, function, a, b in steps:
                values[node] = function(values[a]) if b is None else function(values[a], values[b])
            return [values[node] for node in outputs]

        return evaluate

    def _partials(self, node: Node) -> list[tuple[Node, Node]]:
        kind, a, b = self.entries[node]
        match kind:
            case "number" | "variable":
                return []
            case "+":
                return [(a, self.one), (b, self.one)]
            case "-":
                return [(a, self.one), (b, self.number(-1))]
            case "*":
                return [(a, b), (b, a)]
            case "/":
                return [(a, self.op("/", self.one, b)), (b, self.negative(self.op("/", node, b)))]
            case "^" if b == self.zero:
                return []
            case "^":
                by_base = self.op("*", b, self.op("^", a, self.op("-", b, self.one)))
                return [(a, by_base), (b, self.op("*", node, self.call("log", a)))]
        return [(a, FUNCTIONS[kind][1](self, a, node))]

    def _node(self, entry: Entry) -> Node:
        if entry not in self._positions:
            self._positions[entry] = len(self.entries)
            self.entries.append(entry)
        return self._positions[entry]
