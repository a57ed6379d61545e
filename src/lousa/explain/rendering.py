"""A derivation as terminal text, Markdown or LaTeX."""

import re
from typing import TYPE_CHECKING

from lousa.exact.notation import page, terminal
from lousa.exact.notation.tex import escape
from lousa.validation import as_count

if TYPE_CHECKING:
    from lousa.explain.derivation import Derivation

TERMINAL_WIDTH = terminal.WIDTH
_MARGIN = "  "
_PREAMBLE = r"""\documentclass[11pt,a4paper]{article}
\usepackage[T1]{fontenc}
\usepackage{lmodern,amsmath,amssymb}
\usepackage[margin=2.5cm]{geometry}
\usepackage[%s]{babel}
\setlength{\parindent}{0pt}
\setlength{\parskip}{0.5em}
\setlength{\emergencystretch}{3em}
\begin{document}"""
_BABEL = {"en": "english", "pt": "brazilian"}


def as_text(derivation: "Derivation", width: int) -> str:
    room = as_count(width, "width", at_least=20) - len(_MARGIN)
    setter = terminal.Terminal(derivation.lang, derivation.names, derivation.decimals, room)
    lines = []
    if derivation.title:
        title = setter.sentence(derivation.title)
        lines += [title, "=" * len(title), ""]
    for step in derivation.steps:
        lines += [*setter.paragraph(step.message), ""]
        if step.formulas:
            lines += [line and _MARGIN + line for line in setter.display(*step.formulas)] + [""]
    return "\n".join(lines[:-1])


def as_markdown(derivation: "Derivation") -> str:
    setter = _page(derivation)
    blocks = [f"## {setter.sentence(derivation.title, _for_markdown)}"] if derivation.title else []
    for step in derivation.steps:
        blocks.append(setter.sentence(step.message, _for_markdown))
        blocks += [f"$$\n{body}\n$$" for body in setter.displays(*step.formulas)]
    return "\n\n".join(blocks) + "\n"


def as_latex(derivation: "Derivation", document: bool) -> str:
    setter = _page(derivation)
    title = derivation.title
    blocks = [rf"\section*{{{setter.sentence(title, escape)}}}"] if title else []
    for step in derivation.steps:
        displays = "\n".join(f"\\[ {body} \\]" for body in setter.displays(*step.formulas))
        blocks.append(f"{setter.sentence(step.message, escape)}\n{displays}".rstrip())
    if document:
        blocks = [_PREAMBLE % _BABEL[derivation.lang], *blocks, r"\end{document}"]
    return "\n\n".join(blocks) + "\n"


def _page(derivation: "Derivation") -> page.Latex:
    return page.Latex(derivation.lang, derivation.names, derivation.decimals, page.WIDTH)


def _for_markdown(words: str) -> str:
    return re.sub(r"[\\`*_{}\[\]<>#$|~^@&]", r"\\\g<0>", words)
