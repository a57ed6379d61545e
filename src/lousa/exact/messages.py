"""Why an entry cannot be read, in English and Portuguese."""

from lousa.text import Phrase


class Says:
    bad_entry = Phrase(
        'row {row} of {name}: "{entry}" {reason}', 'linha {row} de {name}: "{entry}" {reason}'
    )
    not_a_number = Phrase(
        "is not a real number such as -2, 0.7, 1/3 or sqrt(2)",
        "não é um número real como -2, 0,7, 1/3 ou sqrt(2)",
    )
    divides_by_zero = Phrase("divides by zero", "divide por zero")
    root_after_slash = Phrase(
        "is ambiguous: write sqrt(3)/2 or 1/(2*sqrt(3))",
        "é ambíguo: escreva sqrt(3)/2 ou 1/(2*sqrt(3))",
    )
    not_a_surd = Phrase(
        "has no exact form as a sum of square roots of small integers; type its decimal",
        "não tem forma exata como soma de raízes de inteiros pequenos; digite seu valor decimal",
    )
    too_long = Phrase(
        "is too long for exact work; lousa.linalg works in floating point",
        "é longo demais para o cálculo exato; lousa.linalg calcula em ponto flutuante",
    )
    too_deep = Phrase(
        "{name} must be a number, a vector or a matrix",
        "{name} deve ser um número, um vetor ou uma matriz",
    )
