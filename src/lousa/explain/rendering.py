"""A derivation as terminal text, Markdown or LaTeX."""

import math
import re
import textwrap
from collections.abc import Callable
from typing import TYPE_CHECKING

from lousa.exact.notation import page, terminal
from lousa.exact.notation.medium import Medium
from lousa.exact.notation.tex import escape
from lousa.exact.notation.typesetter import Typesetter
from lousa.text import Message
from lousa.validation import as_count

if TYPE_CHECKING:
    from lousa.explain.derivation import Derivation

TERMINAL_WIDTH = terminal.WIDTH
_MARGIN = "  "
_NO_BREAK = "\N{NO-BREAK SPACE}"
_DOCUMENT = r"""\documentclass[11pt,a4paper]{article}
\usepackage[T1]{fontenc}
\usepackage{lmodern,amsmath,amssymb}
\usepackage[margin=2.5cm]{geometry}
\usepackage[%s]{babel}
\setlength{\parindent}{0pt}
\setlength{\parskip}{0.5em}
\setlength{\emergencystretch}{3em}
\begin{document}

%s
\end{document}
"""
_BABEL = {"en": "english", "pt": "brazilian"}


def as_text(derivation: "Derivation", width: int) -> str:
    medium = terminal.TERMINALS[derivation.lang]
    setter = typesetter(derivation, medium, as_count(width, "width", at_least=20) - len(_MARGIN))
    lines = []
    if derivation.title:
        title = sentence(setter, derivation.title)
        lines += [title, "=" * len(title), ""]
    for step in derivation.steps:
        lines += [*_paragraph(setter, step.message, width), ""]
        if step.formulas:
            written = medium.written(setter.lines(*step.formulas))
            lines += [line and _MARGIN + line for line in written] + [""]
    return "\n".join(lines[:-1])


def as_markdown(derivation: "Derivation") -> str:
    return _document(derivation, "## {}", _for_markdown, "\n\n$$\n{}\n$$")


def as_latex(derivation: "Derivation", document: bool) -> str:
    body = _document(derivation, r"\section*{{{}}}", escape, "\n\\[ {} \\]")
    return _DOCUMENT % (_BABEL[derivation.lang], body) if document else body


def typesetter(derivation: "Derivation", medium: Medium, room: float = math.inf) -> Typesetter:
    return Typesetter(medium, derivation.names, derivation.decimals, room)


def sentence(setter: Typesetter, message: Message, space: str = " ") -> str:
    """A message as terminal text. `space` replaces the spaces within its formulas."""
    pieces = setter.pieces(message)
    return "".join(
        [p if isinstance(p, str) else p.lines[0].strip().replace(" ", space) for p in pieces]
    )


def _paragraph(setter: Typesetter, message: Message, width: int) -> list[str]:
    """Wrapped between words, and never within a formula."""
    lines = [text := sentence(setter, message, _NO_BREAK)]
    if len(text) > width:
        lines = textwrap.wrap(text, width, break_long_words=False, break_on_hyphens=False)
    return [line.replace(_NO_BREAK, " ") for line in lines]


def _document(
    derivation: "Derivation", heading: str, words: Callable[[str], str], display: str
) -> str:
    """Prose with inline mathematics, and displays. `words` escapes the prose."""
    medium = page.PAGES[derivation.lang]
    setter = typesetter(derivation, medium, page.WIDTH)

    def prose(message: Message) -> str:
        pieces = setter.pieces(message)
        return "".join(words(p) if isinstance(p, str) else f"${page.tidy(p)}$" for p in pieces)

    blocks = [heading.format(prose(derivation.title))] if derivation.title else []
    for step in derivation.steps:
        bodies = medium.written(setter.lines(*step.formulas))
        blocks.append(prose(step.message) + "".join(map(display.format, bodies)))
    return "\n\n".join(blocks) + "\n"


def _for_markdown(words: str) -> str:
    return re.sub(r"[\\`*_{}\[\]<>#$|~^@&]", r"\\\g<0>", words)
