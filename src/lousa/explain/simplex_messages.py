"""What the simplex method says."""

from lousa.text import Phrase


class Says:
    title = Phrase("The simplex method", "O método simplex")
    minimize = Phrase("Minimise $z = {z}$ subject to:", "Minimizar $z = {z}$ sujeito a:")
    maximize = Phrase("Maximise $z = {z}$ subject to:", "Maximizar $z = {z}$ sujeito a:")
    turn_one = Phrase(
        "To start from values that are not negative, multiply constraint {rows} by $−1$.",
        "Para partir de valores não negativos, multiplicamos a restrição {rows} por $−1$.",
    )
    turn_several = Phrase(
        "To start from values that are not negative, multiply constraints {rows} by $−1$.",
        "Para partir de valores não negativos, multiplicamos as restrições {rows} por $−1$.",
    )
    slacks = Phrase(
        "A slack variable $s ≥ 0$ turns each inequality into an equation:",
        "Uma variável de folga $s ≥ 0$ transforma cada desigualdade em equação:",
    )
    artificials = Phrase(
        "Each inequality gets a slack variable $s ≥ 0$. An equation with no slack that can start "
        "as its basic variable gets an artificial one, $a ≥ 0$:",
        "Cada desigualdade recebe uma variável de folga $s ≥ 0$. A equação sem folga que sirva de "
        "variável básica inicial recebe uma variável artificial $a ≥ 0$:",
    )
    phase_one = Phrase(
        "Phase one looks for a feasible point by minimising $w = {w}$. Write that equation in the "
        "last row, with the variables on the left, and clear it under the basic variables:",
        "A fase 1 procura um ponto viável minimizando $w = {w}$. Escrevemos essa equação na última "
        "linha, com as variáveis à esquerda, e a zeramos nas colunas das variáveis básicas:",
    )
    drive_out = Phrase(
        "${a}$ is zero but still basic. Exchanging it for ${x}$ does not move the point:",
        "${a}$ vale zero, mas ainda é básica. Trocá-la por ${x}$ não muda o ponto:",
    )
    redundant = Phrase(
        "The row of ${a}$ now reads $0 = 0$: that constraint follows from the others.",
        "A linha de ${a}$ agora diz $0 = 0$: essa restrição decorre das outras.",
    )
    first_tableau = Phrase(
        "The slacks are the first basis, at $x = 0$. The last row is $z − cᵀx = 0$:",
        "As folgas formam a primeira base, em $x = 0$. A última linha é $z − cᵀx = 0$:",
    )
    phase_two = Phrase(
        "Since $w = 0$, the point is feasible. Phase two puts $z − cᵀx = 0$ in the last row, and "
        "clears it under the basic variables:",
        "Como $w = 0$, o ponto é viável. A fase 2 põe $z − cᵀx = 0$ na última linha e a zera nas "
        "colunas das variáveis básicas:",
    )
    kept = Phrase(
        "We keep ${a}$ only to read the dual values; no artificial variable enters the basis.",
        "Mantemos ${a}$ só para ler os valores duais; nenhuma variável artificial entra na base.",
    )
    raises = Phrase(
        "${x}$ enters: the most negative entry of the last row, ${entry}$, raises ${z}$ fastest. "
        "The positive entries of its column limit it:",
        "${x}$ entra: o coeficiente mais negativo da última linha, ${entry}$, é o que aumenta "
        "${z}$ mais rápido. Os elementos positivos da sua coluna a limitam:",
    )
    lowers = Phrase(
        "${x}$ enters: the most positive entry of the last row, ${entry}$, lowers ${z}$ fastest. "
        "The positive entries of its column limit it:",
        "${x}$ entra: o coeficiente mais positivo da última linha, ${entry}$, é o que diminui "
        "${z}$ mais rápido. Os elementos positivos da sua coluna a limitam:",
    )
    bland_enters = Phrase(
        "${x}$ enters, as the first variable that improves ${z}$. The positive entries of its "
        "column limit it:",
        "${x}$ entra, por ser a primeira variável que melhora ${z}$. Os elementos positivos da "
        "sua coluna a limitam:",
    )
    leaves = Phrase(
        "${x}$ reaches zero and leaves. Pivot on ${pivot}$:",
        "${x}$ chega a zero e sai. O pivô é ${pivot}$:",
    )
    leaves_in_place = Phrase(
        "${x}$ is already zero and leaves. The step is degenerate: the basis changes, but the "
        "point does not. Pivot on ${pivot}$:",
        "${x}$ já vale zero e sai. O passo é degenerado: a base muda, mas o ponto não. O pivô é "
        "${pivot}$:",
    )
    cycle = Phrase(
        "We have had this basis before, so the rule is cycling. Until the objective improves we "
        "follow Bland's rule, which cannot cycle: of the candidates to enter or to leave, take "
        "the first.",
        "Já passamos por esta base, logo a regra entrou em ciclo. Até o objetivo melhorar, "
        "seguimos a regra de Bland, que não cicla: entre as candidatas a entrar ou a sair, "
        "escolhemos a primeira.",
    )
    no_negative = Phrase(
        "No variable that may enter has a negative entry in the last row, so this is a maximum:",
        "Nenhuma variável que pode entrar tem coeficiente negativo na última linha, logo este é "
        "um máximo:",
    )
    no_positive = Phrase(
        "No variable that may enter has a positive entry in the last row, so this is a minimum:",
        "Nenhuma variável que pode entrar tem coeficiente positivo na última linha, logo este é "
        "um mínimo:",
    )
    ties = Phrase(
        "The last row has a zero outside the basis, under ${x}$, so other points may be optimal.",
        "A última linha tem zero fora da base, em ${x}$; pode haver outros pontos ótimos.",
    )
    duals_cap = Phrase(
        "The last row also gives the dual values. Adding the constraints with these weights "
        "shows that $cᵀx ≤ bᵀy$ at every feasible point:",
        "A última linha dá também os valores duais. Somar as restrições com esses pesos mostra "
        "que $cᵀx ≤ bᵀy$ em todo ponto viável:",
    )
    duals_floor = Phrase(
        "The last row also gives the dual values. Adding the constraints with these weights "
        "shows that $cᵀx ≥ bᵀy$ at every feasible point:",
        "A última linha dá também os valores duais. Somar as restrições com esses pesos mostra "
        "que $cᵀx ≥ bᵀy$ em todo ponto viável:",
    )
    unbounded = Phrase(
        "${x}$ improves $z$, and its column has no positive entry to limit it. The programme is "
        "unbounded: $x + td$ is feasible for every $t ≥ 0$, with",
        "${x}$ melhora $z$, e sua coluna não tem elemento positivo que a limite. O problema é "
        "ilimitado: $x + td$ é viável para todo $t ≥ 0$, com",
    )
    infeasible = Phrase(
        "$w$ cannot fall below ${w}$, so the programme is infeasible. The last row gives weights "
        "that prove it (Farkas' lemma):",
        "$w$ não desce abaixo de ${w}$, logo o problema é inviável. A última linha dá pesos que "
        "provam isso (lema de Farkas):",
    )
    contradiction = Phrase(
        "Added with these weights, the constraints demand what no $x ≥ 0$ can do:",
        "Somadas com esses pesos, as restrições exigem o que nenhum $x ≥ 0$ satisfaz:",
    )
    mismatch = Phrase(
        "A is {m}×{n}, but must be {rows}×{columns}: a row for each entry of b, and a column for "
        "each entry of c",
        "a matriz A é {m}×{n}, mas deve ser {rows}×{columns}: uma linha para cada elemento de b e "
        "uma coluna para cada elemento de c",
    )
    unknown_relation = Phrase(
        'a relation is <=, >= or =, not "{word}"', 'uma relação é <=, >= ou =, e não "{word}"'
    )
    relation_count = Phrase(
        "{found} relations are given; give one for each of the {rows} rows, or one for all",
        "foram dadas {found} relações; dê uma para cada uma das {rows} linhas, ou uma para todas",
    )
    too_long = Phrase(
        "a phase of this programme takes more than {pivots} pivots, too many to show. Use "
        "lousa.linprog",
        "uma fase deste problema exige mais de {pivots} pivoteamentos, demais para mostrar. Use "
        "lousa.linprog",
    )
