"""What logistic regression says, in English and Portuguese."""

from lousa.text import Phrase


class Says:
    certificate = Phrase(
        "Newton decrement {bound}; excess over the minimum {gap} of the objective",
        "decremento de Newton {bound}; excesso sobre o mínimo {gap} da função objetivo",
    )
    no_minimum = Phrase(
        "The classes are separated, so the objective has no minimum.",
        "As classes estão separadas, então a função objetivo não tem mínimo.",
    )
    singular = Phrase(
        "The fit is not proved: the Hessian is singular to working precision, as when alpha is"
        " negligible and the classes are nearly separated. Raise alpha, or scale the columns.",
        "O ajuste não está provado: a hessiana é singular na precisão da máquina, como quando alpha"
        " é desprezível e as classes estão quase separadas. Aumente alpha ou padronize as colunas.",
    )
    unfinished = Phrase(
        "The fit stopped about {relative:.1g} of its objective above the minimum, because its steps"
        " no longer gained. Raise alpha, or look for extreme rows.",
        "O ajuste parou cerca de {relative:.1g} da função objetivo acima do mínimo, pois os passos"
        " deixaram de render. Aumente alpha ou procure linhas extremas.",
    )
    still_moving = Phrase(
        "The fit is not proved: each step still changes some rows' odds by a large factor, as when"
        " the classes are nearly separated. Raise alpha, or look for extreme rows.",
        "O ajuste não está provado: cada passo ainda muda muito as chances de algumas linhas, como"
        " quando as classes estão quase separadas. Aumente alpha ou procure linhas extremas.",
    )

    binary_title = Phrase(
        "Logistic regression: log-odds of “{event}” against “{reference}”",
        "Regressão logística: log-chances de “{event}” contra “{reference}”",
    )
    multinomial_title = Phrase(
        "Multinomial logistic regression: log-odds of each class against “{reference}”",
        "Regressão logística multinomial: log-chances de cada classe contra “{reference}”",
    )
    complete = Phrase(
        "Complete separation: a combination of the columns gives every row its class, so no finite"
        " maximum likelihood estimate exists. The likelihood keeps rising along ({direction}).",
        "Separação completa: uma combinação das colunas dá a classe de todas as linhas, então não"
        " existe estimativa finita de máxima verossimilhança. A verossimilhança cresce sem parar na"
        " direção ({direction}).",
    )
    quasi = Phrase(
        "Quasi-complete separation: a combination of the columns rules out a class in {rows} of"
        " {total} rows and never errs, so no finite maximum likelihood estimate exists. The"
        " likelihood keeps rising along ({direction}).",
        "Separação quase completa: uma combinação das colunas descarta uma classe em {rows} de"
        " {total} linhas e nunca erra, então não existe estimativa finita de máxima"
        " verossimilhança. A verossimilhança cresce sem parar na direção ({direction}).",
    )
    component = Phrase("{name} = {value:.4g}", "{name} = {value:.4g}")
    intercept = Phrase("intercept", "intercepto")
    in_the_limit = Phrase(
        "The estimates shown are their limits along that direction.",
        "As estimativas mostradas são os seus limites nessa direção.",
    )
    frequencies = Phrase(
        "Weights count as repeated rows.", "Os pesos contam como linhas repetidas."
    )

    observations = Phrase("observations", "observações")
    parameters = Phrase("parameters", "parâmetros")
    log_likelihood = Phrase("log-likelihood", "log-verossimilhança")
    deviance = Phrase("deviance", "desvio")
    null_deviance = Phrase("null deviance", "desvio nulo")
    pseudo_r_squared = Phrase("McFadden's R²", "R² de McFadden")
    aic = Phrase("AIC", "AIC")
    bic = Phrase("BIC", "BIC")
    lr_statistic = Phrase("likelihood ratio χ²", "χ² da razão de verossimilhanças")
    lr_p_value = Phrase("p of χ²", "p do χ²")
