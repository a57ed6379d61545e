"""Refusals, and the first and last step of every derivation."""

from lousa.text import Phrase


class Says:
    given = Phrase("We are given:", "São dados:")
    check = Phrase("Check, in exact arithmetic:", "Verificação, em aritmética exata:")
    check_rounded = Phrase(
        "Check, where $≈$ means a relative residual of at most $10^{exponent}$:",
        "Verificação, em que $≈$ indica resíduo relativo de no máximo $10^{exponent}$:",
    )
    check_fails = Phrase(
        "A check fails, so do not rely on this result:",
        "Uma verificação falhou; não confie neste resultado:",
    )
    not_square = Phrase(
        "{name} must be square, but is {m}×{n}", "a matriz {name} deve ser quadrada, mas é {m}×{n}"
    )
    not_a_vector = Phrase(
        "{name} must be one row or one column, but is {m}×{n}",
        "{name} deve ser uma só linha ou coluna, mas é {m}×{n}",
    )
    wrong_length = Phrase(
        "{name} has length {found}, but must have length {size}",
        "{name} tem comprimento {found}, mas deve ter comprimento {size}",
    )
    too_large = Phrase(
        "{name} is too large: the largest shapes with steps are {shapes}. Use lousa.linalg",
        "{name} é grande demais: os maiores formatos com passos são {shapes}. Use lousa.linalg",
    )
    too_many_digits = Phrase(
        "the entries of {name} have more than {digits} digits over their common denominator. "
        "Round them, or use lousa.linalg",
        "as entradas de {name} têm mais de {digits} dígitos sobre o denominador comum. "
        "Arredonde-as ou use lousa.linalg",
    )
    too_many_roots = Phrase(
        "{name} has too many different square roots for its size and digits. "
        "Type them as decimals, or use lousa.linalg",
        "{name} tem raízes quadradas distintas demais para seu tamanho e seus dígitos. "
        "Digite-as como decimais ou use lousa.linalg",
    )
    not_positive = Phrase("{name} must be positive", "{name} deve ser positivo")
    out_of_range = Phrase(
        "{name} must be a whole number from {low} to {high}, not {value}",
        "{name} deve ser um inteiro de {low} a {high}, e não {value}",
    )
