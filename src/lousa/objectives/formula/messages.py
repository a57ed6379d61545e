"""What is said about a formula that cannot be read."""

from lousa.text import Phrase


class Says:
    empty = Phrase("the formula is empty", "a fórmula está vazia")
    too_long = Phrase(
        "the formula has {length} characters, and the limit is {limit}",
        "a fórmula tem {length} caracteres, e o limite é {limit}",
    )
    too_deep = Phrase(
        "the formula is nested more than {limit} levels deep",
        "a fórmula tem mais de {limit} níveis de aninhamento",
    )
    too_many = Phrase(
        "the formula has {count} variables, and the limit is {limit}",
        "a fórmula tem {count} variáveis, e o limite é {limit}",
    )
    too_large = Phrase(
        "{number} is too large for floating point", "{number} é grande demais para ponto flutuante"
    )
    unexpected = Phrase(
        'the formula has an unexpected "{word}" at the end of "{place}"',
        'a fórmula tem um "{word}" inesperado no fim de "{place}"',
    )
    ends_early = Phrase(
        "the formula ends where a number or a variable should follow",
        "a fórmula termina onde deveria vir um número ou uma variável",
    )
    unclosed = Phrase(
        'the formula opens "{opening}" and never closes it',
        'a fórmula abre "{opening}" e não o fecha',
    )
    ambiguous = Phrase(
        '"{place}" can be read in two ways: add parentheses or a *',
        '"{place}" pode ser lido de duas maneiras: use parênteses ou um *',
    )
    thousands = Phrase(
        "the comma in {number} may mark thousands or decimals: write it with a point, or no mark",
        "a vírgula em {number} pode marcar milhares ou decimais: use ponto decimal ou nenhum sinal",
    )
    needs_parentheses = Phrase(
        "{name} needs its argument in parentheses, as in {name}(x)",
        "{name} precisa do argumento entre parênteses, como em {name}(x)",
    )
    unknown_function = Phrase(
        "there is no function {name}; the functions are {known}",
        "não existe a função {name}; as funções são {known}",
    )
    run_together = Phrase(
        "{name} may be one variable or a product: write {product}, or rename it",
        "{name} pode ser uma variável ou um produto: escreva {product} ou troque o nome",
    )
    no_variable = Phrase("the formula has no variable", "a fórmula não tem nenhuma variável")
    unknown_variable = Phrase(
        "{name} is not among the variables {known}", "{name} não está entre as variáveis {known}"
    )
    not_a_number = Phrase('"{text}" is not a number', '"{text}" não é um número')
