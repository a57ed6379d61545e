"""Elimination, and what is read from it: rank, solutions, determinant, inverse and LU."""

from lousa.text import Phrase


class Says:
    swap = Phrase(
        "Swap rows {row} and {other} to get a pivot in column {column}.",
        "Trocamos as linhas {row} e {other} para obter um pivô na coluna {column}.",
    )
    swap_for_ease = Phrase(
        "Swap rows {row} and {other} to avoid fractions in column {column}.",
        "Trocamos as linhas {row} e {other} para evitar frações na coluna {column}.",
    )
    clear_below = Phrase(
        "Clear column {column} below its pivot.", "Zeramos a coluna {column} abaixo do pivô."
    )
    clear_above = Phrase(
        "Clear column {column} above its pivot.", "Zeramos a coluna {column} acima do pivô."
    )
    scale = Phrase("Divide row {row} by its pivot.", "Dividimos a linha {row} pelo seu pivô.")
    scale_all = Phrase("Divide each row by its pivot.", "Dividimos cada linha pelo seu pivô.")
    scale_and_clear = Phrase(
        "Divide row {row} by its pivot, and then clear column {column} above it.",
        "Dividimos a linha {row} pelo seu pivô e depois zeramos a coluna {column} acima dele.",
    )
    nothing_to_reduce = Phrase(
        "The matrix already has the form we want: no row operation is needed.",
        "A matriz já tem a forma desejada: nenhuma operação de linha é necessária.",
    )

    rref = Phrase(
        "Reduced row echelon form and the four subspaces",
        "Forma escalonada reduzida e os quatro subespaços",
    )
    rank = Phrase(
        "This is the reduced form $R$. The rank is the number of its pivots.",
        "Esta é a forma escalonada reduzida $R$. O posto é o número de pivôs.",
    )
    column_space = Phrase(
        "The columns of $A$ that hold a pivot are a basis of the column space $Col(A)$:",
        "As colunas de $A$ que têm pivô formam uma base do espaço-coluna $Col(A)$:",
    )
    row_space = Phrase(
        "The non-zero rows of $R$ are a basis of the row space $Col(Aᵀ)$:",
        "As linhas não nulas de $R$ formam uma base do espaço-linha $Col(Aᵀ)$:",
    )
    zero_matrix = Phrase(
        "With no pivot, the column space and the row space hold only the zero vector.",
        "Sem pivôs, o espaço-coluna e o espaço-linha contêm apenas o vetor nulo.",
    )
    null_equations = Phrase(
        "Solve $Rx = 0$ for the pivot variables in terms of ${free}$, left free:",
        "Em $Rx = 0$, isolamos as variáveis com pivô em função de ${free}$, sem pivô:",
    )
    null_space = Phrase(
        "Setting one free variable to 1 and any others to 0 gives, up to scale, a basis of the "
        "null space $Nul(A)$:",
        "Fazendo uma variável livre igual a 1 e as demais iguais a 0, obtemos, a menos de escala, "
        "uma base do núcleo $Nul(A)$:",
    )
    no_null_space = Phrase(
        "Every column has a pivot, so the null space $Nul(A)$ holds only the zero vector.",
        "Toda coluna tem pivô, logo o núcleo $Nul(A)$ contém apenas o vetor nulo.",
    )
    left_null_space = Phrase(
        "Reducing $Aᵀ$ in the same way gives a basis of the left null space $Nul(Aᵀ)$:",
        "Escalonando $Aᵀ$ do mesmo modo, obtemos uma base do núcleo à esquerda $Nul(Aᵀ)$:",
    )
    no_left_null_space = Phrase(
        "Every row has a pivot, so the left null space $Nul(Aᵀ)$ holds only the zero vector.",
        "Toda linha tem pivô, logo o núcleo à esquerda $Nul(Aᵀ)$ contém apenas o vetor nulo.",
    )

    solve = Phrase("Solving a linear system", "Resolução de um sistema linear")
    augment = Phrase(
        "Write $Ax = b$ as an augmented matrix.", "Escrevemos $Ax = b$ como matriz aumentada."
    )
    inconsistent = Phrase(
        "Row {row} reads $0 = {value}$. The ranks differ, so by the Rouché–Capelli theorem the "
        "system has no solution.",
        "A linha {row} diz que $0 = {value}$. Os postos diferem e, pelo teorema de "
        "Rouché–Capelli, o sistema é incompatível.",
    )
    witness = Phrase(
        "A solution $u$ of $Aᵀu = 0$ proves it: every vector $z = Ax$ of $Col(A)$ satisfies "
        "$uᵀz = 0$, and $b$ does not.",
        "Uma solução $u$ de $Aᵀu = 0$ comprova isso: todo vetor $z = Ax$ de $Col(A)$ satisfaz "
        "$uᵀz = 0$, mas $b$ não.",
    )
    unique = Phrase(
        "Both ranks equal the number of unknowns, so by the Rouché–Capelli theorem there is "
        "exactly one solution.",
        "Os dois postos são iguais ao número de incógnitas e, pelo teorema de Rouché–Capelli, a "
        "solução existe e é única.",
    )
    many = Phrase(
        "The ranks are equal, and below the number of unknowns. By the Rouché–Capelli theorem "
        "there are infinitely many solutions.",
        "Os postos são iguais e menores que o número de incógnitas. Pelo teorema de "
        "Rouché–Capelli, há infinitas soluções.",
    )
    read_solution = Phrase("The last column is the solution.", "A última coluna é a solução.")
    equations = Phrase(
        "The rows give the pivot variables in terms of ${free}$, left free:",
        "As linhas dão as variáveis com pivô em função de ${free}$, sem pivô:",
    )
    family = Phrase(
        "Free variables at 0 give one solution, and each of them adds a direction of $Nul(A)$. "
        "All the solutions, for real ${t}$, are:",
        "Anulando as variáveis livres, obtemos uma solução, e cada uma delas acrescenta uma "
        "direção de $Nul(A)$. Com ${t} ∈ ℝ$, todas as soluções são:",
    )

    det = Phrase("Determinant", "Determinante")
    two_by_two = Phrase(
        "From the product of the main diagonal, subtract that of the other diagonal.",
        "Do produto da diagonal principal, subtraímos o da diagonal secundária.",
    )
    triangular = Phrase(
        "The matrix is triangular, so its determinant is the product of its diagonal.",
        "A matriz é triangular, logo seu determinante é o produto da diagonal.",
    )
    pivot_product = Phrase(
        "Adding a multiple of one row to another keeps the determinant, and a swap changes its "
        "sign. That of a triangular matrix is the product of its diagonal.",
        "Somar a uma linha um múltiplo de outra preserva o determinante, e cada troca inverte seu "
        "sinal. O de uma matriz triangular é o produto da diagonal.",
    )
    by_cofactors = Phrase("by cofactors", "por cofatores")
    by_polynomial = Phrase("from the characteristic polynomial", "pelo polinômio característico")
    by_elimination = Phrase("by elimination", "por eliminação")

    inverse = Phrase("Inverse matrix", "Matriz inversa")
    beside_identity = Phrase(
        "Put $I$ beside $A$. The row operations that turn $A$ into $I$ turn $I$ into $A⁻¹$.",
        "Escrevemos $I$ ao lado de $A$. As operações de linha que levam $A$ a $I$ levam $I$ a "
        "$A⁻¹$.",
    )
    read_inverse = Phrase(
        "The left half is $I$, so the right half is the inverse.",
        "A metade esquerda é $I$, logo a metade direita é a inversa.",
    )
    singular = Phrase(
        "Column {column} has no pivot, so $A$ is singular and has no inverse. It sends a "
        "non-zero vector to zero, which no matrix can undo:",
        "A coluna {column} não tem pivô, logo $A$ é singular e não tem inversa. Ela leva a zero "
        "um vetor não nulo, o que nenhuma matriz desfaz:",
    )

    lu = Phrase("LU factorisation", "Fatoração LU")
    read_lu = Phrase(
        "The echelon form is $U$. Below its diagonal of ones, $L$ holds the multiple of each "
        "pivot row that was subtracted.",
        "A forma escalonada é $U$. Abaixo da sua diagonal de uns, $L$ guarda o múltiplo de cada "
        "linha de pivô que foi subtraído.",
    )
    permutation = Phrase(
        "$P$ is the identity with the same row swaps, which also moved the multipliers in $L$.",
        "$P$ é a identidade com as mesmas trocas de linhas, que também moveram os multiplicadores "
        "em $L$.",
    )
