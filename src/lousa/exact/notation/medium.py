"""What a terminal and a page each supply to the typesetter: how every kind of box looks."""

from abc import ABC, abstractmethod
from typing import ClassVar

from lousa.exact.notation.boxes import Box
from lousa.exact.notation.formula import Grid
from lousa.exact.notation.numerals import Numeral
from lousa.text import Language


class Medium(ABC):
    INDENT: ClassVar[float]

    def __init__(self, lang: Language) -> None:
        self.lang = lang
        # Beside a decimal comma, another comma would not separate.
        self.separator = ";" if lang == "pt" else ","

    @abstractmethod
    def symbols(self, text: str) -> Box:
        """Letters, digits and signs of mathematics."""

    @abstractmethod
    def words(self, text: str) -> Box:
        """Ordinary text within mathematics."""

    @abstractmethod
    def operator(self, word: str) -> Box: ...

    @abstractmethod
    def numeral(self, numeral: Numeral) -> Box: ...

    @abstractmethod
    def script(self, mark: str, content: Box) -> Box:
        """`content` lowered by the mark _ or raised by ^."""

    @abstractmethod
    def ratio(self, top: Box, bottom: Box) -> Box: ...

    @abstractmethod
    def radical(self, content: Box) -> Box: ...

    @abstractmethod
    def parenthesized(self, content: Box) -> Box: ...

    @abstractmethod
    def coefficient(self, content: Box) -> Box:
        """A fraction or a root that a symbol will follow."""

    @abstractmethod
    def join(self, boxes: list[Box]) -> Box: ...

    @abstractmethod
    def column_width(self, cells: tuple[Box, ...]) -> float:
        """With the space between it and the next."""

    @abstractmethod
    def block(self, grid: Grid, columns: list[tuple[Box, ...]], shown: range) -> Box:
        """Some columns of a grid, with the brackets that are next to them."""
