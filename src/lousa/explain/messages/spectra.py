"""Eigenvalues, and what is built on them: SVD, polar decomposition and gradient descent."""

from lousa.text import Phrase


class Says:
    eigen = Phrase("Eigenvalues and eigenvectors", "Autovalores e autovetores")
    polynomial = Phrase(
        "The eigenvalues of ${M}$ are the roots of its characteristic polynomial.",
        "Os autovalores de ${M}$ são as raízes do seu polinômio característico.",
    )
    triangular = Phrase(
        "{step} Here the determinant is triangular: it is the product of its diagonal.",
        "{step} Aqui a matriz é triangular, e o determinante é o produto da diagonal.",
    )
    minors = Phrase(
        "{step} Up to sign, its coefficients are the sums of the principal minors of each order, "
        "from the trace to the determinant.",
        "{step} A menos do sinal, os coeficientes são as somas dos menores principais de cada "
        "ordem, do traço ao determinante.",
    )
    factor = Phrase("It factors as:", "Fatorando:")
    quadratic = Phrase(
        "The quadratic formula solves ${f} = 0$.", "A fórmula de Bhaskara resolve ${f} = 0$."
    )
    no_rational_root = Phrase(
        "The polynomial ${g}$ has no rational root. {rest}",
        "O polinômio ${g}$ não tem raiz racional. {rest}",
    )
    no_closed_form = Phrase(
        "No handy closed form was found for the roots of ${g}$, so it stays exact and we go on "
        "with values marked $≈$.",
        "Sem forma fechada simples para as raízes de ${g}$, ele continua exato, e seguimos com "
        "valores marcados com $≈$.",
    )
    sign_changes = Phrase(
        "Each change of sign locates a real root.", "Cada troca de sinal localiza uma raiz real."
    )
    root = Phrase("root", "raiz")
    eigenvalues = Phrase(
        "The eigenvalues, from the largest down, are:", "Os autovalores, em ordem decrescente, são:"
    )
    complex_eigenvalues = Phrase(
        "The eigenvalues that are not real come in complex conjugate pairs.",
        "Os autovalores não reais vêm em pares complexos conjugados.",
    )
    eigenspace = Phrase(
        "For $λ = {value}$, solve $({M} − λI){v} = 0$.",
        "Para $λ = {value}$, resolvemos $({M} − λI){v} = 0$.",
    )
    rounded_vectors = Phrase(
        "For ${values}$, solve $({M} − λ_iI){v}_i = 0$ by elimination with approximate values.",
        "Para ${values}$, resolvemos $({M} − λ_iI){v}_i = 0$ por eliminação, com valores "
        "aproximados.",
    )
    repeated = Phrase(
        "{step} Its algebraic multiplicity is {times}, and its geometric multiplicity is {found}.",
        "{step} Sua multiplicidade algébrica é {times}, e a geométrica é {found}.",
    )
    conjugate = Phrase(
        "For $λ = {value}$, take the conjugates of the entries above.",
        "Para $λ = {value}$, basta conjugar as entradas acima.",
    )
    make_orthogonal = Phrase(
        "Within this eigenspace, Gram–Schmidt makes the basis orthogonal.",
        "Nesse autoespaço, Gram–Schmidt torna a base ortogonal.",
    )
    spectral = Phrase(
        "Since $A$ is symmetric, these are orthonormal, and $A = QΛQᵀ$ (the spectral theorem).",
        "Como $A$ é simétrica, esses vetores são ortonormais e $A = QΛQᵀ$ (teorema espectral).",
    )
    diagonalizable = Phrase(
        "The eigenvectors form a basis, so $A$ is diagonalisable: $A = VΛV⁻¹$.",
        "Os autovetores formam uma base, logo $A$ é diagonalizável: $A = VΛV⁻¹$.",
    )
    diagonalizable_complex = Phrase(
        "The eigenvectors form a basis of $ℂ^{n}$, so $A = VΛV⁻¹$ is diagonalisable over $ℂ$, but "
        "not over $ℝ$.",
        "Os autovetores formam uma base de $ℂ^{n}$, logo $A = VΛV⁻¹$ é diagonalizável sobre $ℂ$, "
        "mas não sobre $ℝ$.",
    )
    defective = Phrase(
        "The eigenvectors span only {found} of the {n} dimensions, so $A$ is not diagonalisable.",
        "Os autovetores geram apenas {found} das {n} dimensões, logo $A$ não é diagonalizável.",
    )
    positive_definite = Phrase(
        "Every eigenvalue is positive, so $A$ is positive definite. Its condition number is:",
        "Todos os autovalores são positivos, logo $A$ é definida positiva. Seu número de "
        "condição é:",
    )
    positive_semidefinite = Phrase(
        "No eigenvalue is negative and 0 is one of them, so $A$ is positive semidefinite.",
        "Nenhum autovalor é negativo e 0 é um deles, logo $A$ é semidefinida positiva.",
    )
    negative_definite = Phrase(
        "Every eigenvalue is negative, so $A$ is negative definite.",
        "Todos os autovalores são negativos, logo $A$ é definida negativa.",
    )
    negative_semidefinite = Phrase(
        "No eigenvalue is positive and 0 is one of them, so $A$ is negative semidefinite.",
        "Nenhum autovalor é positivo e 0 é um deles, logo $A$ é semidefinida negativa.",
    )
    indefinite = Phrase(
        "There are eigenvalues of both signs, so $A$ is indefinite.",
        "Há autovalores de ambos os sinais, logo $A$ é indefinida.",
    )

    svd = Phrase("Singular value decomposition", "Decomposição em valores singulares")
    gram = Phrase(
        "The right singular vectors are eigenvectors of the Gram matrix.",
        "Os vetores singulares à direita são autovetores da matriz de Gram.",
    )
    gram_wide = Phrase(
        "As $A$ is wide, start from the smaller Gram matrix. Its eigenvectors are the left "
        "singular vectors.",
        "Como $A$ é larga, partimos da menor matriz de Gram. Seus autovetores são os vetores "
        "singulares à esquerda.",
    )
    singular_values = Phrase(
        "The singular values are the square roots of the eigenvalues of $S$.",
        "Os valores singulares são as raízes quadradas dos autovalores de $S$.",
    )
    other_side = Phrase(
        "Each ${far}_i$ is the image of ${near}_i$ under ${M}$, divided by $σ_i$.",
        "Cada ${far}_i$ é a imagem de ${near}_i$ por ${M}$, dividida por $σ_i$.",
    )
    complete = Phrase(
        "Where $σ_i = 0$, orthonormal vectors of $Nul({M})$ complete the set.",
        "Onde $σ_i = 0$, vetores ortonormais de $Nul({M})$ completam o conjunto.",
    )
    factors = Phrase("The reduced SVD is $A = UΣVᵀ$, with:", "A SVD reduzida é $A = UΣVᵀ$, com:")
    expansion = Phrase(
        "Each non-zero singular value adds a term of rank 1 to $A$.",
        "Cada valor singular não nulo acrescenta a $A$ uma parcela de posto 1.",
    )
    truncation = Phrase(
        "By the Eckart–Young–Mirsky theorem, the expansion cut at $i = {k}$ is a closest matrix "
        "of rank {k}.",
        "Pelo teorema de Eckart–Young–Mirsky, a expansão truncada em $i = {k}$ é uma melhor "
        "aproximação de posto {k}.",
    )
    error = Phrase(
        "Its error in the spectral norm is the first singular value left out.",
        "Seu erro na norma espectral é o primeiro valor singular descartado.",
    )
    error_directly = Phrase(
        "Directly, that norm is the root of the largest eigenvalue of ${gram}$.",
        "Diretamente, essa norma é a raiz do maior autovalor de ${gram}$.",
    )
    condition = Phrase(
        "The condition number is the ratio of the extreme singular values.",
        "O número de condição é a razão entre os valores singulares extremos.",
    )
    infinite_condition = Phrase(
        "The last singular value is 0: $rank(A) = {rank}$, and $κ(A) = ∞$.",
        "O último valor singular é 0: $rank(A) = {rank}$ e $κ(A) = ∞$.",
    )

    polar = Phrase("Polar decomposition", "Decomposição polar")
    isometry = Phrase(
        "Regroup $A = UΣVᵀ$ as $(UVᵀ)(VΣVᵀ) = OP$. The factor $O$ has orthonormal {lines}: it "
        "stretches nothing.",
        "Reagrupamos $A = UΣVᵀ$ como $(UVᵀ)(VΣVᵀ) = OP$. O fator $O$ tem {lines} ortonormais: não "
        "estica nada.",
    )
    columns = Phrase("columns", "colunas")
    rows = Phrase("rows", "linhas")
    stretch = Phrase(
        "The factor $P$ is symmetric and positive semidefinite: it stretches each axis $v_i$ by "
        "$σ_i ≥ 0$.",
        "O fator $P$ é simétrico e semidefinido positivo: estica cada eixo $v_i$ por $σ_i ≥ 0$.",
    )
    not_unique = Phrase(
        "Since a singular value is 0, $O$ is one choice among several; $P$ is unique.",
        "Como há valor singular nulo, $O$ é uma escolha entre várias; $P$ é único.",
    )

    descent = Phrase("Gradient descent on a quadratic", "Descida do gradiente em uma quadrática")
    symmetrize = Phrase(
        "Only the symmetric part of $A$ counts in $wᵀAw$, so it replaces $A$ from here on.",
        "Só a parte simétrica de $A$ conta em $wᵀAw$, e ela substitui $A$ daqui em diante.",
    )
    gradient = Phrase(
        "Differentiate for the gradient and the Hessian.",
        "Derivando, obtemos o gradiente e a Hessiana.",
    )
    saddle = Phrase(
        "The Hessian has a negative eigenvalue. Along its eigenvector $d$ the function falls "
        "without bound: there is no minimum for descent to find.",
        "A Hessiana tem autovalor negativo. Ao longo do seu autovetor $d$, a função decresce sem "
        "limite: não há mínimo a encontrar.",
    )
    slope = Phrase(
        "Along $d$ the function has no curvature but has a slope, so it falls without bound: "
        "there is no minimum for descent to find.",
        "Ao longo de $d$, a função não tem curvatura, mas tem inclinação, e decresce sem limite: "
        "não há mínimo a encontrar.",
    )
    minimizer = Phrase(
        "The Hessian is positive definite, so the only minimiser solves $Aw = b$.",
        "A Hessiana é definida positiva, logo o único minimizador resolve $Aw = b$.",
    )
    valley = Phrase(
        "A zero eigenvalue makes a flat valley of minimisers. Descent never moves along it, and "
        "heads for the solution of $Aw = b$ nearest to $w_0$. Below, only positive eigenvalues "
        "count.",
        "O autovalor nulo cria um vale plano de minimizadores. A descida não se move ao longo "
        "dele e ruma à solução de $Aw = b$ mais próxima de $w_0$. A seguir, só contam os "
        "autovalores positivos.",
    )
    constant = Phrase(
        "The function is constant: every point is a minimiser, and descent does not move.",
        "A função é constante: todo ponto é minimizador, e a descida não se move.",
    )
    stable = Phrase(
        "A step $α$ multiplies the error along each eigenvector by $1 − αλ_i$. All of them shrink "
        "exactly when $0 < α < 2/L$, where $L$ is the largest eigenvalue.",
        "Um passo $α$ multiplica o erro ao longo de cada autovetor por $1 − αλ_i$. Todos encolhem "
        "exatamente quando $0 < α < 2/L$, em que $L$ é o maior autovalor.",
    )
    chebyshev = Phrase(
        "The Chebyshev step balances the two extreme factors, and gives the best rate.",
        "O passo de Chebyshev equilibra os dois fatores extremos e dá a melhor taxa.",
    )
    converges = Phrase(
        "With the chosen step the worst factor is below 1, so descent converges.",
        "Com o passo escolhido, o pior fator é menor que 1, e a descida converge.",
    )
    oscillates = Phrase(
        "The chosen step is exactly $2/L$: the error along the first eigenvector flips its sign "
        "and never shrinks.",
        "O passo escolhido é exatamente $2/L$: o erro ao longo do primeiro autovetor troca de "
        "sinal e nunca diminui.",
    )
    diverges = Phrase(
        "The chosen step exceeds $2/L$, so descent diverges from almost every start.",
        "O passo escolhido excede $2/L$, e a descida diverge a partir de quase todo ponto.",
    )
    pace = Phrase(
        "At that rate, the error is a million times smaller by $k = {k}$.",
        "Com essa taxa, o erro fica um milhão de vezes menor a partir de $k = {k}$.",
    )
    iterates = Phrase(
        "The first iterates of $w_{next} = w_k − α∇f(w_k)$, with $α = {alpha}$:",
        "Os primeiros iterados de $w_{next} = w_k − α∇f(w_k)$, com $α = {alpha}$:",
    )
