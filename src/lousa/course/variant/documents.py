"""The statement of an assignment's calculation items, and its worked key, as Quarto files."""

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path

from lousa import course
from lousa.course.givens import Givens
from lousa.course.worked import WORK, givens_markdown

_FRONT_MATTER = """\
---
title: "{title}"
subtitle: "{subtitle}"
lang: pt-BR
format:
  pdf:
    papersize: a4
    geometry: margin=2.4cm
    include-in-header:
      text: \\AtBeginDocument{{\\ifdefined\\symbf\\renewcommand{{\\boldsymbol}}{{\\symbf}}\\fi}}
---
"""
_TITLE = "Álgebra linear e otimização: itens de cálculo"
_QUESTIONS = {
    "q1": "Questão 1: normas e vizinhos",
    "q2": "Questão 2: mínimos quadrados",
    "q3": "Questão 3: projeção e SVD",
    "q4": "Questão 4: gradiente, vale plano e ridge",
    "q5": "Questão 5: padronização",
}


def statement(givens: Givens, name: str) -> str:
    return "\n\n".join(_blocks(givens, f"{name}: enunciado", worked=False)) + "\n"


def answer_key(givens: Givens, name: str) -> str:
    """The statement, with each item worked. It is refused if any check of the course fails."""
    key = "\n\n".join(_blocks(givens, f"{name}: gabarito", worked=True)) + "\n"
    # A formula joins the sentence that announces it, so that no page break comes between.
    return re.sub(r"(?<=[^$\n])\n{2,}(?=\$\$\n)", "\n", key)


def _blocks(givens: Givens, subtitle: str, *, worked: bool) -> Iterator[str]:
    asks = tomllib.loads(Path(__file__).with_name("items.toml").read_text("utf-8"))
    yield _FRONT_MATTER.format(title=_TITLE, subtitle=subtitle)
    if not worked:
        yield "Mostre todas as contas, com valores exatos sempre que possível."
    yield "# Dados"
    yield givens_markdown(givens)
    for part, heading in _QUESTIONS.items():
        yield f"# {heading}"
        solution = course.solve(part, givens).verified() if worked else None
        for item, work in WORK.items():
            if item.lower().startswith(part):
                yield f"**{item}.** {asks[item]}"
                if solution:
                    yield work(solution, givens)
