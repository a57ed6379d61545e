"""Why an analysis cannot go on, in English and Portuguese."""

from lousa.text import Phrase


class Refuses:
    needs_model = Phrase("{option} goes only with {models}", "{option} só vale com {models}")
    constant_target = Phrase(
        "the target “{name}” is the same in every usable row, so there is nothing to fit",
        "o alvo “{name}” é igual em todas as linhas utilizáveis; não há o que ajustar",
    )
    empty_target = Phrase("the target “{name}” has no values", "o alvo “{name}” não tem valores")
    date_target = Phrase(
        "the target “{name}” holds dates; fit a number, such as a count of days",
        "o alvo “{name}” contém datas; ajuste um número, como uma contagem de dias",
    )
    date_feature = Phrase(
        "“{name}” holds dates; turn it into a number such as the year, or into labels with --text",
        "“{name}” contém datas; converta-a em um número, como o ano, ou em rótulos, com --text",
    )
    target_as_feature = Phrase(
        "“{name}” is the target, and cannot also be a feature",
        "“{name}” é o alvo, e não pode ser também uma variável explicativa",
    )
    needs_number = Phrase(
        "--model {model} predicts a number, but “{name}” holds labels; try logistic, ridge or knn",
        "--model {model} prevê um número, mas “{name}” contém rótulos; tente "
        "logistic, ridge ou knn",
    )
    too_many_classes = Phrase(
        "the target “{name}” has {classes} different values in {rows} rows, too many for classes "
        "(at most 100, with two rows to each)",
        "o alvo “{name}” tem {classes} valores distintos em {rows} linhas, demais para serem "
        "classes (no máximo 100, com duas linhas para cada)",
    )
    event_needs_two = Phrase(
        "--event is for a target of two classes, and “{name}” is not fitted as one",
        "--event serve para um alvo de duas classes, e “{name}” não é ajustado assim",
    )
    no_such_event = Phrase(
        "the target has no label “{event}”; try: {labels}",
        "o alvo não tem o rótulo “{event}”; tente: {labels}",
    )
    too_few_rows = Phrase(
        "a fit needs at least 3 usable rows, and there are {count}{lost}",
        "um ajuste precisa de ao menos 3 linhas utilizáveis, e há {count}{lost}",
    )
    rows_lost = Phrase(" ({count} left out: {reason})", " ({count} de fora: {reason})")
    no_features = Phrase(
        "no column is left to predict from.",
        "não resta nenhuma coluna para explicar o alvo.",
    )
    and_then = Phrase("{first} {second}", "{first} {second}")
    too_many_terms = Phrase(
        "the model would have {terms} coefficients over {rows} rows{cause}; the limits are "
        "{most_terms} coefficients and {most_entries} million entries. Give fewer --features",
        "o modelo teria {terms} coeficientes em {rows} linhas{cause}; os limites são {most_terms} "
        "coeficientes e {most_entries} milhões de entradas. Use menos --features",
    )
    widest = Phrase(" (“{name}” has {count} labels)", " (“{name}” tem {count} rótulos)")
    k_too_large = Phrase(
        "--k {k} is more than the {most} rows that cross-validation leaves to vote",
        "--k {k} é mais que as {most} linhas que a validação cruzada deixa para votar",
    )
    columns_absent = Phrase(
        "the fit uses {names}, which this file lacks; it has {found}. Add what is missing, or "
        "--exclude it from the fit",
        "o ajuste usa {names}, que este arquivo não tem; ele tem {found}. Acrescente o que falta, "
        "ou retire-o do ajuste com --exclude",
    )
    not_a_number = Phrase(
        "line {line}, column “{name}”: “{cell}” is not a number, as that column's were in the fit",
        "linha {line}, coluna “{name}”: “{cell}” não é um número, como eram os dessa "
        "coluna no ajuste",
    )
    unit_differs = Phrase(
        "the unit of “{name}” is {here} here, but was {there} in the fit; write both alike",
        "a unidade de “{name}” aqui é {here}, mas era {there} no ajuste; escreva as duas igual",
    )
    no_unit = Phrase("none", "nenhuma")
