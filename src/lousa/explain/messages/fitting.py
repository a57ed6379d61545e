"""Distances and neighbours, orthogonalisation, least squares and ridge."""

from lousa.text import Phrase


class Says:
    distances = Phrase("Distances and nearest neighbours", "Distâncias e vizinhos mais próximos")
    differences = Phrase(
        "Subtract the query $q = {query:row}$ from each point.",
        "Subtraímos de cada ponto a consulta $q = {query:row}$.",
    )
    l1 = Phrase(
        "The $L_1$ (Manhattan) distance adds the absolute differences.",
        "A distância $L_1$ (Manhattan) soma as diferenças absolutas.",
    )
    l2 = Phrase(
        "The $L_2$ (Euclidean) distance is the root of the sum of their squares.",
        "A distância $L_2$ (euclidiana) é a raiz da soma dos seus quadrados.",
    )
    linf = Phrase(
        "The $L_∞$ (Chebyshev) distance is the largest of them.",
        "A distância $L_∞$ (Chebyshev) é a maior delas.",
    )
    ranking = Phrase(
        "Rank the points under each norm, nearest first.",
        "Ordenamos os pontos sob cada norma, do mais próximo ao mais distante.",
    )
    ranking_with_ties = Phrase(
        "Rank the points under each norm, nearest first. In a tie the earlier point goes first.",
        "Ordenamos os pontos sob cada norma, do mais próximo ao mais distante. No empate, vem "
        "primeiro o de menor índice.",
    )
    place = Phrase("place", "ordem")
    label = Phrase("class", "classe")
    votes = Phrase("votes", "votos")
    nearest = Phrase(
        "With $k = 1$ and the ${norm}$ distance, the nearest neighbour is ${points}$.",
        "Com $k = 1$ e a distância ${norm}$, o vizinho mais próximo é ${points}$.",
    )
    neighbors = Phrase(
        "With $k = {k}$ and the ${norm}$ distance, the nearest neighbours are ${points}$.",
        "Com $k = {k}$ e a distância ${norm}$, os vizinhos mais próximos são ${points}$.",
    )
    tie_at_the_edge = Phrase(
        "${out}$ is as near as ${kept}$, and is left out only because it comes later.",
        "${out}$ está tão perto quanto ${kept}$ e só fica de fora por ter índice maior.",
    )
    own_class = Phrase(
        "The query takes its class: $ĉ = {label}$.",
        "A consulta recebe a sua classe: $ĉ = {label}$.",
    )
    majority = Phrase(
        "The class with the most votes wins: $ĉ = {label}$.",
        "Vence a classe mais votada: $ĉ = {label}$.",
    )
    tied_vote = Phrase(
        "The vote is tied. Among the tied classes, that of the nearest neighbour wins: "
        "$ĉ = {label}$.",
        "A votação empata. Entre as classes empatadas, vence a do vizinho mais próximo: "
        "$ĉ = {label}$.",
    )
    own_target = Phrase("The prediction is its target.", "A previsão é o seu alvo.")
    mean = Phrase(
        "The prediction is the mean of the neighbours' targets.",
        "A previsão é a média dos alvos dos vizinhos.",
    )

    qr = Phrase("QR factorisation by Gram–Schmidt", "Fatoração QR por Gram–Schmidt")
    first_direction = Phrase(
        "Column {j} gives the first direction.", "A coluna {j} dá a primeira direção."
    )
    already_orthogonal = Phrase(
        "Column {j} is already orthogonal to what came before.",
        "A coluna {j} já é ortogonal às direções anteriores.",
    )
    subtract_projections = Phrase(
        "From column {j}, subtract its projection on each earlier direction.",
        "Da coluna {j}, subtraímos sua projeção sobre cada direção anterior.",
    )
    rescaled = Phrase(
        "{step} A positive multiple serves as well, so take the simplest.",
        "{step} Qualquer múltiplo positivo serve; tomamos o mais simples.",
    )
    dependent = Phrase(
        "{step} Nothing is left: it depends on the earlier columns, and adds no direction.",
        "{step} Nada resta: ela depende das colunas anteriores e não acrescenta direção.",
    )
    zero_column = Phrase(
        "Column {j} is zero, and adds no direction.",
        "A coluna {j} é nula e não acrescenta direção.",
    )
    normalize = Phrase(
        "Divide each vector by its length.", "Dividimos cada vetor pelo seu comprimento."
    )
    normalize_rounded = Phrase(
        "Divide each vector by its length. Where that root has no handy form, we go on with $≈$.",
        "Dividimos cada vetor pelo seu comprimento. Onde essa raiz não tem forma simples, "
        "seguimos com $≈$.",
    )
    read_qr = Phrase(
        "These are the columns of $Q$. Since $QᵀQ = I$, $A = QR$ gives $R = QᵀA$.",
        "Essas são as colunas de $Q$. Como $QᵀQ = I$, de $A = QR$ vem $R = QᵀA$.",
    )

    lstsq = Phrase("Least squares", "Mínimos quadrados")
    normal_equations = Phrase(
        "The $x$ that minimises $‖Ax − b‖_2$ solves the normal equations $AᵀAx = Aᵀb$.",
        "O vetor $x$ que minimiza $‖Ax − b‖_2$ resolve as equações normais $AᵀAx = Aᵀb$.",
    )
    eliminate = Phrase(
        "Solve them by elimination on the augmented matrix.",
        "Resolvemos essas equações por eliminação na matriz aumentada.",
    )
    full_rank = Phrase(
        "Every column of $AᵀA$ has a pivot, so the minimiser is unique.",
        "Toda coluna de $AᵀA$ tem pivô, logo o minimizador é único.",
    )
    deficient = Phrase(
        "Here $rank(A) = rank(AᵀA) = {rank} < {n}$: the columns of $A$ are dependent, and there "
        "are infinitely many minimisers.",
        "Aqui $rank(A) = rank(AᵀA) = {rank} < {n}$: as colunas de $A$ são dependentes e há "
        "infinitos minimizadores.",
    )
    least_norm = Phrase(
        "The shortest of them is orthogonal to $Nul(A)$. With the directions as the columns of "
        "$N$ and the first solution as $p$, that is $NᵀNt = −Nᵀp$.",
        "A de menor norma é ortogonal a $Nul(A)$. Com as direções nas colunas de $N$ e a solução "
        "particular em $p$, isso equivale a $NᵀNt = −Nᵀp$.",
    )
    projection = Phrase(
        "The orthogonal projection of $b$ on $Col(A)$ is:",
        "A projeção ortogonal de $b$ sobre $Col(A)$ é:",
    )
    residual = Phrase("The residual is what is left of $b$.", "O resíduo é o que resta de $b$.")
    no_residual = Phrase(
        "The residual $e = b − b̂$ is zero: $b$ lies in $Col(A)$, and $x̂$ solves $Ax = b$ exactly.",
        "O resíduo $e = b − b̂$ é nulo: $b$ pertence a $Col(A)$ e $x̂$ resolve $Ax = b$ exatamente.",
    )

    ridge = Phrase("Ridge regression", "Regressão ridge")
    ridge_loss = Phrase("Differentiate the penalised loss.", "Derivamos a perda penalizada.")
    ridge_equations = Phrase(
        "As $λ > 0$, the Hessian is positive definite, and the only minimiser is where the "
        "gradient vanishes: $(AᵀA + λI)x = Aᵀb$.",
        "Como $λ > 0$, a Hessiana é definida positiva, e o único minimizador é o ponto em que o "
        "gradiente se anula: $(AᵀA + λI)x = Aᵀb$.",
    )
    ridge_solution = Phrase("The last column is the minimiser.", "A última coluna é o minimizador.")
    ridge_minimum = Phrase(
        "Its residual gives the least value of the loss.",
        "Seu resíduo dá o valor mínimo da perda.",
    )
