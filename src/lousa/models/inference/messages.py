"""The words of a summary."""

from lousa.text import Phrase


class Says:
    intercept = Phrase("intercept", "intercepto")
    estimate = Phrase("estimate", "estimativa")
    stderr = Phrase("std. error", "erro padrão")
    p_value = Phrase("p-value", "valor-p")
    low = Phrase("{percent}% from", "{percent}% de")
    high = Phrase("to", "a")
    collinear = Phrase(
        "The columns are collinear, so the data do not identify the coefficients of these:",
        "As colunas são colineares, e os dados não identificam os coeficientes destas:",
    )
    more_equations = Phrase("and {count} more", "e mais {count}")
