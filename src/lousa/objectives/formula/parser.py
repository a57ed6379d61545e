"""From text to a tape, by recursive descent.

sum     = product { ("+" | "-") product }
product = signed { ["*" | "/"] signed }
signed  = { "+" | "-" } atom [ "^" signed ]
atom    = number | name | function "(" sum ")" | "(" sum ")" | "|" sum "|" | "√" atom
"""

import math
import re

from lousa.errors import InputError, LimitError
from lousa.objectives.formula.messages import Says
from lousa.objectives.formula.tape import FUNCTIONS, Node, Tape

MAX_LENGTH, MAX_DEPTH = 5000, 50

_CONSTANTS = {"pi": math.pi, "π": math.pi, "e": math.e}
ALIASES = {"ln": "log", "arcsin": "asin", "arccos": "acos", "arctan": "atan"}
ALIASES |= {"sen": "sin", "tg": "tan", "senh": "sinh", "tgh": "tanh", "raiz": "sqrt"}
ALIASES |= {"arcsen": "asin", "arctg": "atan"}
_CLOSING = {"(": ")", "[": "]", "{": "}", "|": "|"}
_SPELLINGS = str.maketrans("−–×·⋅÷₀₁₂₃₄₅₆₇₈₉", "--***/0123456789")
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
# As in "f(x, y) =", or "z =" where z does not come again.
_HEADING = re.compile(r"^\s*(?:\w+\s*\([\w\s,;]*\)\s*=|([^\W\d]\w*)\s*=(?!.*\1\b))")
_TOKEN = re.compile(
    r"""\s*(?:
        (?P<number>(?:[0-9]+(?:\.[0-9]*|,[0-9]+)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)
      | (?:(?:np|numpy|math)\.)?(?P<name>π|[^\W\d_][^\Wπ]*(?:\[[0-9]+\])?)
      | (?P<symbol>\*\*|\S))""",
    re.VERBOSE,
)


def parse(text: str, tape: Tape) -> Node:
    if len(text) > MAX_LENGTH:
        raise LimitError(Says.too_long(length=len(text), limit=MAX_LENGTH))
    text = _HEADING.sub("", text).translate(_SPELLINGS).strip()
    text = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+", lambda run: f"^({run[0].translate(_SUPERSCRIPTS)})", text)
    if not text:
        raise InputError(Says.empty())
    return _Parser(text, tape).whole()


class _Parser:
    def __init__(self, text: str, tape: Tape) -> None:
        self.text, self.tape = text, tape
        self.tokens = list(_TOKEN.finditer(text))
        self.position = self.depth = 0
        self.open: list[str] = []

    def whole(self) -> Node:
        node = self.sum()
        if self.kind:
            raise self.unexpected()
        return node

    def sum(self) -> Node:
        node = self.product()
        while self.word in ("+", "-"):
            node = self.tape.op(self.take(), node, self.product())
        return node

    def product(self) -> Node:
        node, symbol = self.signed(), "*"
        while self.word in ("*", "/") or self.at_factor():
            if self.word in ("*", "/"):
                symbol = self.take()
            elif symbol == "/":  # 1/2x is x/2 to some and 1/(2x) to others.
                raise InputError(Says.ambiguous(place=self.place()))
            node = self.tape.op(symbol, node, self.signed())
        return node

    def signed(self) -> Node:
        if (depth := self.depth) > MAX_DEPTH:
            raise LimitError(Says.too_deep(limit=MAX_DEPTH))
        self.depth += 1
        if self.word in ("+", "-"):
            node = self.tape.negative(self.signed()) if self.take() == "-" else self.signed()
        else:
            node = self.atom()
            if self.word in ("^", "**"):
                self.take()
                base, exponent = node, self.signed()
                node = self.tape.op("^", base, exponent)
                if self.tape.is_number(node) and self.at_factor():  # As in e^2x.
                    raise InputError(Says.ambiguous(place=self.place()))
        self.depth = depth
        return node

    def atom(self) -> Node:
        if self.kind == "number":
            return self.number()
        if self.kind == "name":
            return self.named()
        if self.word in _CLOSING:
            return self.group()
        if self.word == "√":
            self.take()
            if self.word in _CLOSING or self.kind in ("name", "number"):
                return self.tape.call("sqrt", self.atom())
        raise self.unexpected()

    def number(self) -> Node:
        word = self.take()
        if re.fullmatch(r"[1-9]\d{0,2},\d{3}", word):
            raise InputError(Says.thousands(number=word))
        if not math.isfinite(value := float(word.replace(",", "."))):
            raise InputError(Says.too_large(number=word))
        return self.tape.number(value)

    def named(self) -> Node:
        name = self.take()
        function = ALIASES.get(name.lower(), name.lower())
        if function in FUNCTIONS:
            if self.word not in ("(", "[", "{", "|"):
                raise InputError(Says.needs_parentheses(name=name))
            return self.tape.call(function, self.group())
        if name in _CONSTANTS:
            return self.tape.number(_CONSTANTS[name])
        if self.word == "(" and not re.fullmatch(r"\w_?\d*(\[\d+\])?", name):
            raise InputError(Says.unknown_function(name=name, known=list(FUNCTIONS)))
        return self.tape.variable(name)

    def group(self) -> Node:
        self.open.append(opening := self.take())
        node = self.sum()
        if self.word != _CLOSING[self.open.pop()]:
            raise self.unexpected() if self.kind else InputError(Says.unclosed(opening=opening))
        self.take()
        return self.tape.call("abs", node) if opening == "|" else node

    def at_factor(self) -> bool:
        """Whether a factor starts here with no sign of multiplication, as in 2x or (a)(b)."""
        closes = self.word == "|" and self.open[-1:] == ["|"]
        return self.kind == "name" or self.word == "√" or (self.word in _CLOSING and not closes)

    @property
    def kind(self) -> str | None:
        return self.tokens[self.position].lastgroup if self.position < len(self.tokens) else None

    @property
    def word(self) -> str:
        return self.tokens[self.position][self.kind] if self.kind else ""

    def take(self) -> str:
        word = self.word
        self.position += 1
        return word

    def place(self) -> str:
        end = self.tokens[self.position].end()
        return ("…" if end > 20 else "") + self.text[max(end - 20, 0) : end]

    def unexpected(self) -> InputError:
        if not self.kind:
            return InputError(Says.ends_early())
        return InputError(Says.unexpected(word=self.word, place=self.place()))
