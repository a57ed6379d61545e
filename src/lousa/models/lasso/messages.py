"""What the lasso says, in English and Portuguese."""

from lousa.text import Phrase


class Says:
    certificate = Phrase(
        "duality gap {bound} of the objective",
        "gap de dualidade {bound} da função objetivo",
    )
    gap_left = Phrase(
        "The lasso stopped with a duality gap of {relative:.1g} of its objective: the columns that"
        " it needs are dependent to working precision. Raise alpha, or remove near copies.",
        "O lasso parou com um gap de dualidade de {relative:.1g} da função objetivo: as colunas de"
        " que precisa são dependentes na precisão da máquina. Aumente alpha ou tire quase cópias.",
    )
