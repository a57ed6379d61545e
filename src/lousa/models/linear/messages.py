"""The words of a least-squares summary and certificate."""

from lousa.text import Phrase


class Says:
    title = Phrase("Least squares", "Mínimos quadrados")
    observations = Phrase("observations", "observações")
    rank = Phrase("rank", "posto")
    dof = Phrase("residual degrees of freedom", "graus de liberdade dos resíduos")
    rss = Phrase("residual sum of squares", "soma dos quadrados dos resíduos")
    residual_sd = Phrase("residual standard deviation", "desvio padrão dos resíduos")
    r_squared = Phrase("R²", "R²")
    adjusted_r_squared = Phrase("adjusted R²", "R² ajustado")
    f_statistic = Phrase("F", "F")
    f_p_value = Phrase("p-value of F", "valor-p de F")

    uncentred = Phrase(
        "With no intercept, R² compares the fit with zero and not with the mean.",
        "Sem intercepto, o R² compara o ajuste com zero, e não com a média.",
    )
    frequencies = Phrase(
        "Weights count as frequencies: a row of weight 3 is three observations.",
        "Os pesos contam como frequências: uma linha de peso 3 vale três observações.",
    )
    no_freedom = Phrase(
        "No observations are left over to measure the noise, so there are no standard errors.",
        "Não sobram observações para medir o ruído, por isso não há erros padrão.",
    )
    exact_fit = Phrase(
        "The fit is exact to rounding, so there is no noise to test the coefficients against.",
        "O ajuste é exato, a menos de arredondamento, e não há ruído para testar os coeficientes.",
    )

    certificate = Phrase(
        "orthogonality residual {bound}, rank {rank}, κ = {condition:.3g}",
        "resíduo de ortogonalidade {bound}, posto {rank}, κ = {condition:.3g}",
    )
    not_orthogonal = Phrase(
        "The residual misses being orthogonal to the columns by {residual:.1e}, above the "
        "tolerance {tolerance:.1e}: with κ = {condition:.1e} they are too near to dependent.",
        "O resíduo se afasta da ortogonalidade às colunas em {residual:.1e}, acima da tolerância "
        "{tolerance:.1e}: com κ = {condition:.1e}, elas são quase dependentes.",
    )
    terms_cancel = Phrase(
        "The terms of a prediction nearly cancel, so rounding alone moves it by up to "
        "{rounding:.1e} of the spread of y. Centre the columns, before taking any powers of them.",
        "Os termos de uma previsão quase se cancelam, e só o arredondamento já a desloca em até "
        "{rounding:.1e} da dispersão de y. Centralize as colunas antes de calcular suas potências.",
    )
