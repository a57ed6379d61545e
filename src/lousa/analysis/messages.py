"""What an analysis says, in English and Portuguese."""

from lousa.text import Phrase


class Says:
    # The target.
    is_number = Phrase(
        "The target “{name}” is a number, so this is a regression.",
        "O alvo “{name}” é um número; portanto, trata-se de uma regressão.",
    )
    is_class = Phrase(
        "The target “{name}” has {count} classes ({labels}), so this is a classification.",
        "O alvo “{name}” tem {count} classes ({labels}); portanto, trata-se de uma classificação.",
    )
    is_coded = Phrase(
        "The target “{name}” looks like codes for {count} classes ({labels}), so this is a "
        "classification. --model linear takes it as a number.",
        "O alvo “{name}” parece codificar {count} classes ({labels}); portanto, trata-se de uma "
        "classificação. --model linear o toma como número.",
    )
    is_binary = Phrase(
        "The target “{name}” has two classes, so this is a classification. The event is “{event}” "
        "({why}), against “{other}”; --event changes that.",
        "O alvo “{name}” tem duas classes; portanto, trata-se de uma classificação. O evento é "
        "“{event}” ({why}), contra “{other}”; --event muda isso.",
    )
    automatic = Phrase(
        "The model chosen is “{model}”; --model picks another.",
        "O modelo escolhido é “{model}”; --model seleciona outro.",
    )
    as_asked = Phrase("as asked", "conforme pedido")
    affirmative = Phrase("the affirmative label", "o rótulo afirmativo")
    larger = Phrase("the larger value", "o maior valor")
    rarer = Phrase("the rarer label", "o rótulo mais raro")
    alphabetical = Phrase("the last in alphabetical order", "o último em ordem alfabética")

    # Rows and columns. The key of a reason for leaving out columns is also its name in JSON.
    used = Phrase(
        "Rows used: {rows}. Features: {columns}.",
        "Linhas usadas: {rows}. Variáveis explicativas: {columns}.",
    )
    row_out = Phrase(
        "Line {lines} is left out: {reason}.", "A linha {lines} fica de fora: {reason}."
    )
    rows_out = Phrase(
        "{count} rows are left out: {reason} (lines {lines}).",
        "{count} linhas ficam de fora: {reason} (linhas {lines}).",
    )
    no_value = Phrase("no value for “{name}”", "sem valor em “{name}”")
    sum_of_others = Phrase("it is the sum of the others", "é a soma das demais")
    identifier = Phrase(
        "Left out as identifiers: {names}.", "De fora, por serem identificadores: {names}."
    )
    date = Phrase(
        "Left out as dates or times: {names}.", "De fora, por serem datas ou horas: {names}."
    )
    constant = Phrase("Left out as constant: {names}.", "De fora, por serem constantes: {names}.")
    empty = Phrase("Left out as empty: {names}.", "De fora, por estarem vazias: {names}.")
    gappy = Phrase(
        "Left out for having too few values: {names}.",
        "De fora, por terem poucos valores preenchidos: {names}.",
    )
    many_labels = Phrase(
        "Left out for having over 100 labels (--features takes them anyway): {names}.",
        "De fora, por terem mais de 100 rótulos (--features as inclui mesmo assim): {names}.",
    )
    code_as_labels = Phrase(
        "By its name “{name}” holds codes, so its numbers are taken as labels.",
        "Pelo nome, “{name}” contém códigos; por isso seus números são tomados como rótulos.",
    )
    references = Phrase(
        "Each label is compared with its column's reference: {levels}.",
        "Cada rótulo é comparado com a referência de sua coluna: {levels}.",
    )

    # Models.
    ridge = Phrase(
        "Ridge regression, alpha = {alpha:.3g} on standardised columns",
        "Regressão ridge, alpha = {alpha:.3g} nas colunas padronizadas",
    )
    lasso = Phrase(
        "Lasso, alpha = {alpha:.3g} on standardised columns",
        "Lasso, alpha = {alpha:.3g} nas colunas padronizadas",
    )
    penalised_logistic = Phrase(
        "Penalised (ridge) logistic regression, alpha = {alpha:.3g} on standardised columns",
        "Regressão logística penalizada (ridge), alpha = {alpha:.3g} nas colunas padronizadas",
    )
    knn = Phrase(
        "k nearest neighbours, k = {k}, by Euclidean distance on standardised columns",
        "k vizinhos mais próximos, k = {k}, pela distância euclidiana nas colunas padronizadas",
    )
    intercept = Phrase("intercept", "intercepto")
    estimate = Phrase("estimate", "estimativa")
    per_deviation = Phrase("standardised", "padronizada")
    no_stderr = Phrase(
        "Estimates are in your own units. The penalty pulls them towards zero, so they have no "
        "standard errors or p-values.",
        "As estimativas estão nas suas unidades. A penalidade as puxa para zero; por isso não há "
        "erros padrão nem valores-p.",
    )
    kept = Phrase(
        "Coefficients that are not zero: {count} of {terms}.",
        "Coeficientes não nulos: {count} de {terms}.",
    )
    too_wide = Phrase(
        "{rows} rows are too few for least squares with {terms} coefficients, so ridge was used. "
        "--features can name fewer columns.",
        "{rows} linhas são poucas para mínimos quadrados com {terms} coeficientes; por isso "
        "usou-se ridge. --features permite escolher menos colunas.",
    )
    pure_group = Phrase(
        "The target is “{label}” in every row where {term} = {value} ({rows}×).",
        "O alvo é “{label}” em toda linha com {term} = {value} ({rows}×).",
    )
    penalised_instead = Phrase(
        "The estimates below are therefore penalised ones, not those of maximum likelihood.",
        "Por isso, as estimativas abaixo são penalizadas, e não de máxima verossimilhança.",
    )
    try_penalty = Phrase(
        "--model ridge gives a penalised fit, in which every estimate is finite.",
        "--model ridge dá um ajuste penalizado, em que todas as estimativas são finitas.",
    )
    certified = Phrase("Certificate: {proof}.", "Certificado: {proof}.")
    not_certified = Phrase(
        "The certificate FAILS: {proof}. {why}", "O certificado FALHOU: {proof}. {why}"
    )
    audit = Phrase(
        "the search differed from an exhaustive one in {mismatches} of {queries} trial queries",
        "a busca divergiu da exaustiva em {mismatches} de {queries} consultas de teste",
    )

    # Scores.
    training = Phrase("training", "treino")
    cross_validated = Phrase("cross-validated", "validação cruzada")
    r_squared = Phrase("R²", "R²")
    rmse = Phrase("root mean squared error", "raiz do erro quadrático médio")
    mae = Phrase("mean absolute error", "erro absoluto médio")
    accuracy = Phrase("accuracy", "acurácia")
    auc = Phrase("area under the ROC curve", "área sob a curva ROC")
    brier = Phrase("Brier score", "escore de Brier")
    log_loss = Phrase("log loss", "perda logarítmica")
    leave_one_out = Phrase(
        "Cross-validation predicts each row from all the others.",
        "A validação cruzada prevê cada linha a partir de todas as outras.",
    )
    leave_one_out_but = Phrase(
        "Cross-validation predicts each row from all the others, except for {count} that the "
        "others do not determine, as when a label occurs once.",
        "A validação cruzada prevê cada linha a partir de todas as outras, exceto {count} que as "
        "outras não determinam, como quando um rótulo ocorre uma só vez.",
    )
    folds = Phrase(
        "Cross-validation predicts each of {folds} parts of the rows from the other parts.",
        "A validação cruzada prevê cada uma de {folds} partes das linhas a partir das outras.",
    )
    folds_sampled = Phrase(
        "Cross-validation predicts {rows} of the rows, from {folds} parts, each from "
        "the other parts.",
        "A validação cruzada prevê {rows} das linhas, divididas em {folds} partes, cada "
        "uma a partir das outras.",
    )
    tuned = Phrase(
        "It chose {name} from {count} values, with the scaling fitted inside each part.",
        "Ela escolheu {name} entre {count} valores, com a padronização refeita em cada parte.",
    )
    baseline = Phrase(
        "Always answering “{label}” has an accuracy of {accuracy:.3f}.",
        "Responder sempre “{label}” dá acurácia de {accuracy:.3f}.",
    )
    no_better = Phrase(
        "On rows it has not seen, this model does no better than the mean.",
        "Em linhas que não viu, este modelo não supera a média.",
    )
    overfits = Phrase(
        "The model does worse on rows it has not seen. --model ridge, or fewer "
        "--features, may help.",
        "O modelo vai pior em linhas que não viu. --model ridge, ou menos --features, pode ajudar.",
    )
    leak = Phrase(
        "“{name}” is an exact formula of the other columns. If one of them was computed from it, "
        "--exclude that one.",
        "“{name}” é uma fórmula exata das outras colunas. Se alguma foi calculada a partir do "
        "alvo, retire-a com --exclude.",
    )

    # Predictions.
    predictions = Phrase(
        "Rows predicted: {count} of {rows}.", "Linhas previstas: {count} de {rows}."
    )
    line = Phrase("line", "linha")
    predicted = Phrase("predicted {name}", "previsão de {name}")
    low = Phrase("low {percent:g}%", "mínimo {percent:g}%")
    high = Phrase("high {percent:g}%", "máximo {percent:g}%")
    note = Phrase("note", "observação")
    unseen = Phrase(
        "the fit never saw “{label}” in “{name}”", "o ajuste nunca viu “{label}” em “{name}”"
    )
    undetermined = Phrase(
        "not determined by the data: the row breaks a collinearity, or depends on a separation",
        "os dados não determinam a previsão: a linha rompe uma colinearidade ou depende de uma "
        "separação",
    )
    off_the_plane = Phrase(
        "not determined by the data: the row breaks a collinearity that all fitted rows obey",
        "os dados não determinam a previsão: a linha rompe uma colinearidade das linhas ajustadas",
    )
    outside = Phrase(
        "extrapolated: “{name}” is outside {low} to {high}",
        "extrapolação: “{name}” está fora de {low} a {high}",
    )
    was_constant = Phrase(
        "extrapolated: “{name}” was always {value}", "extrapolação: “{name}” era sempre {value}"
    )
    at_the_limit = Phrase(
        "a limit under separation, not an estimate: the fit saw only one class in such rows",
        "um limite sob separação, e não uma estimativa: o ajuste só viu uma classe em linhas assim",
    )
    tied = Phrase(
        "tied vote, won by the class with the nearest member",
        "votação empatada, vencida pela classe do vizinho mais próximo",
    )

    # Figures.
    agreement = Phrase("Observed and predicted", "Observado e previsto")
    errors = Phrase("Is there a pattern in the errors?", "Há um padrão nos erros?")
    normality = Phrase("Are the errors normal?", "Os erros são normais?")
    influence = Phrase("Which lines sway the fit most?", "Que linhas mais pesam no ajuste?")
    confusion = Phrase("Hits and misses", "Acertos e erros")
    calibration = Phrase("Do the probabilities hold?", "As probabilidades se confirmam?")
    roc = Phrase("ROC curve", "Curva ROC")
    choice_of = Phrase("Choice of {name}", "Escolha de {name}")
    observed = Phrase("observed", "observado")
    held_out_prediction = Phrase("cross-validated prediction", "previsão na validação cruzada")
    fitted_value = Phrase("fitted value", "valor ajustado")
    error = Phrase("observed − predicted", "observado − previsto")
    normal_quantile = Phrase("normal quantile", "quantil normal")
    standardised_error = Phrase("standardised error", "erro padronizado")
    leverage = Phrase("leverage", "alavancagem")
    studentised_residual = Phrase("studentised residual", "resíduo estudentizado")
    confidence = Phrase("probability of the predicted class", "probabilidade da classe prevista")
    frequency = Phrase("observed frequency", "frequência observada")
    false_positives = Phrase("false positive rate", "taxa de falsos positivos")
    true_positives = Phrase("true positive rate", "taxa de verdadeiros positivos")


SCORE_NAMES = {
    phrase.key: phrase
    for phrase in (Says.r_squared, Says.rmse, Says.mae, Says.accuracy, Says.auc, Says.log_loss)
}
