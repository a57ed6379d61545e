"""The work of each calculation item of Questions 1 to 5, as Markdown.

The report and every answer key show these same pages.
"""

from collections.abc import Callable

from lousa.course.givens import Givens
from lousa.course.notation import steps_markdown
from lousa.course.questions.q4 import START
from lousa.course.solution import Solution
from lousa.course.typeset import dec, display, ex, linear, lines, row, table

type Work = Callable[[Solution, Givens], str]

A, B, BETA = r"\mathcal{A}", r"\mathcal{B}", r"\boldsymbol{\beta}"
X, Y, N = r"\mathbf{X}", r"\mathbf{y}", r"\mathbf{n}"


def givens_markdown(givens: Givens) -> str:
    header = ["Amostra", "Área $x_1$", "Idade $x_2$", "Preço $y$", "Classe $c$"]
    columns = range(1, givens.samples + 1), *givens.features.T, givens.prices, givens.classes
    return (
        rf"O conjunto $\mathcal{{D}}$ tem $N = {givens.samples}$ imóveis. A área está em dezenas "
        "de m², a idade em anos e o preço em centenas de milhares de reais; a classe é o perfil "
        "do imóvel, 0 ou 1. O imóvel a avaliar é "
        rf"$\mathbf{{x}}_{{\text{{novo}}}} = {row(givens.query, 15)}$."
        + table(header, zip(*columns, strict=True), digits=15)
        + "As Questões 3 e 4 usam, respectivamente, os sistemas"
        + display(
            f"{A} = {ex(givens.A)}",
            f"{Y}_{{{A}}} = {ex(givens.y_A)}",
            f"{B} = {ex(givens.B)}",
            f"{Y}_{{{B}}} = {ex(givens.y_B)}.",
        )
    )


def _steps(key: str, *parts: str) -> Work:
    return lambda solution, givens: steps_markdown(solution.derivations[key], *parts)


def _distances(q1: Solution, givens: Givens) -> str:
    symbols = r"Escrevemos $\mathbf{x}_i$ para a amostra $i$ e $\mathbf{q}$ para o imóvel novo. "
    return symbols + _steps("distances", "l1", "l2", "linf", "ranking")(q1, givens)


def _predictions(q1: Solution, givens: Givens) -> str:
    one, three = _steps("k1", "neighbors", "vote"), _steps("k3", "neighbors", "vote", "mean")
    return one(q1, givens) + three(q1, givens)


def _design(q2: Solution, givens: Givens) -> str:
    design, prices = ex(q2.traces["X"], decimals=True), ex(givens.prices, decimals=True)
    return (
        f"A linha $i$ de ${X}$ é $(1, x_{{i1}}, x_{{i2}})$, e a entrada $i$ de ${Y}$ é o preço "
        f"$y_i$:" + display(f"{X} = {design}", f"{Y} = {prices}.")
    )


def _linear_prediction(q2: Solution, givens: Givens) -> str:
    bias, *weights = q2["w_hat"]
    terms = "".join(
        rf" {'-' if w < 0 else '+'} {ex(abs(w))} \cdot {ex(x, decimals=True)}"
        for w, x in zip(weights, givens.query, strict=True)
    )
    price = q2["prediction"]
    return display(
        rf"\hat y_{{\text{{lin}}}} = {ex(bias)}{terms} = {ex(price)} \approx {dec(price)}."
    )


def _membership(q3: Solution, givens: Givens) -> str:
    n, verdict = q3["normal"], r"\notin" if q3["normal_dot_y"] else r"\in"
    entries = r",\ ".join(linear(coefficients, "w") for coefficients in givens.A)
    return (
        rf"Um vetor de $\operatorname{{Col}}({A})$ tem a forma $\mathbf{{z}} = {A}\mathbf{{w}} = "
        rf"({entries})$. "
        rf"O vetor ${N} = {row(n)}$ é ortogonal às duas colunas, ${N}^T {A} = "
        rf"{ex((n @ givens.A)[None])}$, "
        r"e portanto todo $\mathbf{z}$ dessa forma satisfaz"
        + display(rf"{N}^T \mathbf{{z}} = {linear(n, 'z')} = 0.")
        + rf"Essa equação define um plano, e as colunas, por serem independentes, geram todo ele. "
        rf"Como ${N}^T {Y} = {ex(q3['normal_dot_y'])}$, concluímos que ${Y} {verdict} "
        rf"\operatorname{{Col}}({A})$." + f"\n\n{_steps('lstsq', 'normal_equations')(q3, givens)}"
    )


def _direct_sum(q3: Solution, givens: Givens) -> str:
    space = rf"\operatorname{{Col}}({A})"
    return (
        _steps("lstsq", "residual", "check")(q3, givens)
        + rf"O resíduo é ortogonal a cada coluna, e por isso a todas as suas combinações. Em "
        rf"$\mathbb{{R}}^3 = {space} \oplus {space}^\perp$,"
        + display(
            rf"{ex(givens.y_A)} = \underbrace{{{ex(q3['y_hat'])}}}_{{\in\, {space}}}"
            rf" + \underbrace{{{ex(q3['residual'])}}}_{{\in\, {space}^\perp}}."
        )
    )


def _partial_derivatives(q4: Solution, givens: Givens) -> str:
    beta, offsets = r"\beta", -2 * givens.y_B @ givens.B
    residuals = (
        f"r_{i} &= {linear(entries, beta, -y)}"
        for i, (entries, y) in enumerate(zip(givens.B, givens.y_B, strict=True), 1)
    )
    derivatives = (
        rf"\partial L / \partial \beta_{j} &= 2 ({linear(column, 'r')}) = "
        rf"{linear(second, beta, offset)}"
        for j, (column, second, offset) in enumerate(
            zip(givens.B.T, q4["hessian"], offsets, strict=True), 1
        )
    )
    return (
        "Temos $L = r_1^2 + r_2^2 + r_3^2$, com"
        + lines(residuals)
        + r"Pela regra da soma e pela regra da cadeia, $\partial L / \partial \beta_j = \sum_i 2 "
        r"r_i\, \partial r_i / \partial \beta_j$, "
        rf"e $\partial r_i / \partial \beta_j = {B}_{{ij}}$. Substituindo os resíduos e agrupando:"
        + lines(derivatives)
    )


def _at_the_start(q4: Solution, givens: Givens) -> str:
    r, g, at = ex(q4["residual_beta0"]), q4["grad_beta0"], f"L({BETA}_0)"
    direction, rate = q4["descent_direction"], q4["descent_rate"]
    return (
        display(
            rf"\mathbf{{r}} = {B}{BETA}_0 - {Y} = {ex(givens.B @ START)} - {ex(givens.y_B)} = {r}",
            rf"{at} = \mathbf{{r}}^T \mathbf{{r}} = {ex(q4['loss_beta0'])},",
        )
        + display(
            rf"\nabla {at} = 2 {ex(q4['jacobian'])} {r} = {ex(g)}",
            rf"\lVert \nabla {at} \rVert = \sqrt{{{ex(g @ g)}}} \approx {dec(-rate)}.",
        )
        + "A direção de maior descida, e a taxa a que a perda varia ao longo dela, são"
        + display(
            rf"\mathbf{{u}}^* = -\frac{{\nabla L}}{{\lVert \nabla L \rVert}} = {row(direction)}",
            rf"D_{{\mathbf{{u}}^*}} L = -\lVert \nabla L \rVert = {ex(rate)}.",
        )
    )


def _hessian_spectrum(q4: Solution, givens: Givens) -> str:
    product = f"2 {ex(givens.B.T)} {ex(givens.B)}"
    hessian = display(rf"\mathbf{{H}} = 2 {B}^T {B} = {product} = {ex(q4['hessian'])}.")
    return hessian + _steps("eigen", "polynomial", "eigenvalues")(q4, givens)


def _null_vector(q4: Solution, givens: Givens) -> str:
    n = q4["null_vector"]
    return (
        _steps("rref", "elimination", "rank")(q4, givens)
        + "Há uma só variável livre, e o núcleo tem dimensão 1. Com entradas inteiras, uma base é"
        + display(f"{N} = {ex(n)}", f"{B} {N} = {ex(givens.B)} {ex(n)} = {ex(givens.B @ n)}.")
    )


def _conditioning(q5: Solution, givens: Givens) -> str:
    Z, G = r"\mathbf{Z}", r"\mathbf{G}"
    return (
        f"As médias dos atributos são ${row(q5['feature_mean'])}$. Subtraindo-as,"
        + display(
            f"{X}_c = {ex(q5.traces['centred'], decimals=True)}",
            rf"\mathbf{{H}} = \frac{{{X}_c^T {X}_c}}{{N}} = {ex(q5['covariance'])}",
            rf"r = \frac{{H_{{12}}}}{{\sqrt{{H_{{11}} H_{{22}}}}}} \approx "
            rf"{dec(q5['correlation'])}.",
        )
        + f"**Antes de padronizar**, a Hessiana é ${G} = 2 {X}^T {X}$, o dobro da matriz de "
        f"Q2.B.1. "
        + _steps("raw", "polynomial", "eigenvalues")(q5, givens)
        + rf"Portanto $\kappa(2 {X}^T {X}) = \lambda_1 / \lambda_3 \approx "
        rf"{dec(q5['kappa_raw'], 5)}$. "
        f"**Depois de padronizar**, seja ${Z}$ a matriz dos z-scores, com a coluna de uns à "
        f"frente. "
        "Colunas centradas são ortogonais à de uns, logo"
        + display(
            rf"2 {Z}^T {Z} = 2N \begin{{bmatrix}} 1 & 0 & 0 \\ 0 & 1 & r \\ 0 & r & 1 "
            rf"\end{{bmatrix}}."
        )
        + "Os vetores $(0, 1, 1)$, $(1, 0, 0)$ e $(0, 1, -1)$ são autovetores, de autovalores "
        f"$2N (1 + r)$, $2N$ e $2N (1 - r)$; em ordem, ${row(q5['std_eigenvalues'], 4)}$. Assim,"
        + display(
            rf"\kappa(2 {Z}^T {Z}) = \frac{{1 + |r|}}{{1 - |r|}} \approx {dec(q5['kappa_std'])}."
        )
    )


WORK: dict[str, Work] = {
    "Q1.A.1": _distances,
    "Q1.B.1": _predictions,
    "Q2.A.1": _design,
    "Q2.A.2": _steps("solve", "elimination", "rank"),
    "Q2.B.1": _steps("lstsq", "normal_equations", "elimination", "solution"),
    "Q2.B.3": _linear_prediction,
    "Q3.A.1": _membership,
    "Q3.A.2": _steps("lstsq", "elimination", "solution", "projection"),
    "Q3.A.3": _direct_sum,
    "Q3.B.1": _steps(
        "eigen", "polynomial", "eigenvalues", "eigenvectors", "decomposition", "check"
    ),
    "Q3.C.1": _steps("svd", "singular_values", "singular_vectors", "factors", "condition"),
    "Q3.C.2": _steps("svd", "expansion"),
    "Q3.D.1": _steps("svd", "approximation"),
    "Q3.D.2": _steps("svd", "error"),
    "Q3.D.3": _steps("polar", "polar", "check"),
    "Q4.A.1": _partial_derivatives,
    "Q4.A.4": _at_the_start,
    "Q4.B.3": _hessian_spectrum,
    "Q4.C.1": _null_vector,
    "Q4.C.2": _steps("lstsq", "normal_equations", "elimination", "solution", "least_norm"),
    "Q4.D.3": _steps("ridge", "normal_equations", "elimination", "solution"),
    "Q5.C.2": _conditioning,
}
