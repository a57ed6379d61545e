"""What a gradient check says."""

from lousa.text import Phrase


class GradientSays:
    right = Phrase("The gradient matches f.", "O gradiente confere com f.")
    wrong = Phrase(
        "The gradient is wrong in {count} of {size} components.",
        "O gradiente está errado em {count} de {size} componentes.",
    )
    component = Phrase(
        "{name}: it gives {given}, and the slope of f is {true}.",
        "{name}: ele dá {given}, e a inclinação de f é {true}.",
    )
    unsure = Phrase(
        "f changes too little, or too roughly, to confirm {names}: check at another point too.",
        "f varia pouco demais, ou de modo irregular, para confirmar {names}: confira também em "
        "outro ponto.",
    )
    sampled = Phrase(
        "Only {checked} of the {size} components were checked.",
        "Só {checked} das {size} componentes foram conferidas.",
    )
    sign = Phrase("The sign is reversed.", "O sinal está trocado.")
    factor_2 = Phrase(
        "It is too large by a factor 2: does f have a ½ that the gradient ignores?",
        "Sobra um fator 2: f tem um ½ que o gradiente ignora?",
    )
    factor_2_small = Phrase(
        "A factor 2 is missing: the derivative of u² is 2u.",
        "Falta um fator 2: a derivada de u² é 2u.",
    )
    factor_n = Phrase(
        "It is too large by a factor {n}: is f a mean, and the gradient a sum?",
        "Sobra um fator {n}: f é uma média, e o gradiente uma soma?",
    )
    factor_n_small = Phrase(
        "A factor {n} is missing: is f a sum and the gradient a mean, or was a constant dropped?",
        "Falta um fator {n}: f é uma soma e o gradiente uma média, ou uma constante se perdeu?",
    )
    factor = Phrase(
        "Each is {ratio:.4g} times the true one: look for a constant factor.",
        "Cada uma vale {ratio:.4g} vezes a verdadeira: procure um fator constante.",
    )
    missing = Phrase(
        "It is zero there: a component was left out, or stored in an array of integers.",
        "Ele é zero aí: uma componente foi esquecida ou guardada num vetor de inteiros.",
    )
    order = Phrase(
        "The values are right but in the wrong order.",
        "Os valores estão certos, mas na ordem errada.",
    )
    penalty = Phrase(
        "The error is proportional to x: f and the gradient disagree on a penalty λ‖x‖².",
        "O erro é proporcional a x: f e o gradiente discordam quanto a uma penalidade λ‖x‖².",
    )
    not_finite = Phrase(
        "It is not finite where f is: look for an overflow, or a division by zero.",
        "Ele não é finito onde f é: procure um estouro numérico ou uma divisão por zero.",
    )
    unknown = Phrase(
        "No common slip fits: derive it again, term by term.",
        "Nenhum engano comum explica isso: derive de novo, termo a termo.",
    )
