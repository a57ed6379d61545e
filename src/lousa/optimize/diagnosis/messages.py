"""What a diagnosis says: findings first, then advice."""

from lousa.text import Phrase


class Says:
    negated = Phrase(
        "To maximise is to minimise the negative, which is what f means here.",
        "Maximizar é minimizar o oposto, e é ele que f designa aqui.",
    )
    minimum = Phrase(
        "The run ended at a local minimum: f rises in every direction.",
        "A execução terminou num mínimo local: f sobe em todas as direções.",
    )
    valley = Phrase(
        "The run ended at one of many minimisers: f is level along a valley through it.",
        "A execução terminou num entre muitos minimizadores: f é constante ao longo de um vale.",
    )
    met_its_test = Phrase("The run met its stop test.", "A execução atendeu ao critério de parada.")
    saddle = Phrase(
        "The gradient vanishes here, but this is no minimum: f falls nearby.",
        "O gradiente se anula aqui, mas este não é um mínimo: f desce logo ao lado.",
    )
    curved_saddle = Phrase(
        "The run stopped on a saddle: the gradient vanishes, but the curvature ranges from "
        "{least:.4g} to {largest:.4g}, so f falls in some direction.",
        "A execução parou numa sela: o gradiente se anula, mas a curvatura vai de {least:.4g} a "
        "{largest:.4g}, de modo que f desce em alguma direção.",
    )
    maximum = Phrase(
        "The run stopped on a local maximum: the gradient vanishes, and the curvature is at most "
        "{largest:.4g}.",
        "A execução parou num máximo local: o gradiente se anula, e a curvatura é no máximo "
        "{largest:.4g}.",
    )
    plateau = Phrase(
        "f has levelled off and does not rise again: this is a plateau, or the lowest value is "
        "only approached at infinity.",
        "f se aplainou e não volta a subir: isto é um platô, ou o menor valor só é atingido no "
        "infinito.",
    )
    rough = Phrase(
        "No step lowers f, although its gradient says that one should: f has a kink here, as |x| "
        "does, or its values are noisy.",
        "Nenhum passo reduz f, embora o gradiente diga que deveria: f tem um bico aqui, como |x|, "
        "ou seus valores têm ruído.",
    )
    edge = Phrase(
        "The run ended at the edge of the region where f is defined, with f still falling.",
        "A execução terminou na borda da região em que f é definida, com f ainda descendo.",
    )
    undefined_start = Phrase(
        "f or its gradient is undefined at the start.",
        "f ou seu gradiente não está definido no ponto inicial.",
    )
    unbounded = Phrase(
        "f falls without limit, so it has no minimum in this direction.",
        "f desce sem limite e, portanto, não tem mínimo nesta direção.",
    )
    infeasible = Phrase(
        "No point that meets all the constraints was found: one is still off by {violation:.4g}.",
        "Nenhum ponto encontrado satisfaz todas as restrições: uma falha por {violation:.4g}.",
    )
    interrupted = Phrase(
        "The run was interrupted at step {steps}; this is its best point so far.",
        "A execução foi interrompida no passo {steps}; este é o melhor ponto até ali.",
    )
    unfinished = Phrase(
        "The run ended at step {steps} without reaching a minimum.",
        "A execução terminou no passo {steps} sem chegar a um mínimo.",
    )
    not_smooth = Phrase(
        "An L1 penalty has kinks, where curvature says nothing: diagnose a run on the loss alone.",
        "Uma penalidade L1 tem bicos, onde a curvatura nada diz: diagnostique uma execução só com "
        "a perda.",
    )
    uphill = Phrase(
        "The steps go along the gradient, which is uphill.",
        "Os passos seguem o gradiente, que aponta para a subida.",
    )
    motionless = Phrase(
        "All the iterates are the same point, and it is not a minimum.",
        "Todos os iterados são o mesmo ponto, que não é um mínimo.",
    )
    diverges = Phrase(
        "The run diverges: f grew from {first:.4g} to {last:.4g}.",
        "A execução diverge: f cresceu de {first:.4g} para {last:.4g}.",
    )
    leaves_domain = Phrase(
        "Step {step} lands where f is undefined or overflows.",
        "O passo {step} cai onde f não é definida ou estoura.",
    )
    past_the_limit = Phrase(
        "The step α = {alpha:.4g} is not below the limit 2/L = {limit:.4g}, where L = {L:.4g} is "
        "the largest curvature: each step multiplies the error along it by {rate:.4g}.",
        "O passo α = {alpha:.4g} não fica abaixo do limite 2/L = {limit:.4g}, em que L = {L:.4g} é "
        "a maior curvatura: cada passo multiplica o erro nessa direção por {rate:.4g}.",
    )
    past_the_limit_with_momentum = Phrase(
        "The step α = {alpha:.4g} is not below {limit:.4g}, the limit for momentum β = {beta:.4g} "
        "and the largest curvature L = {L:.4g}: each step multiplies the error by {rate:.4g}.",
        "O passo α = {alpha:.4g} não fica abaixo de {limit:.4g}, o limite para o momento "
        "β = {beta:.4g} e a maior curvatura L = {L:.4g}: cada passo multiplica o erro por "
        "{rate:.4g}.",
    )
    sharper_further_on = Phrase(
        "The step α = {alpha:.4g} suits the curvature at the best point, but f bends more sharply "
        "further on.",
        "O passo α = {alpha:.4g} serve à curvatura no melhor ponto, mas f se curva mais adiante.",
    )
    only_f_fails = Phrase(
        "Until then f fell at every step, and the gradient there is finite and still leads on.",
        "Até ali f caiu a cada passo, e o gradiente nesse ponto é finito e ainda leva adiante.",
    )
    no_friction = Phrase(
        "The momentum β = {beta:.4g} is not below 1, so the velocity never dies down.",
        "O momento β = {beta:.4g} não é menor que 1, e a velocidade nunca se dissipa.",
    )
    overshoots = Phrase(
        "The momentum β = {beta:.4g} carries the run past the minimum and back: each step "
        "multiplies the swing by {rate:.4g}.",
        "O momento β = {beta:.4g} leva a execução além do mínimo e de volta: cada passo "
        "multiplica a oscilação por {rate:.4g}.",
    )
    oscillates = Phrase(
        "The run goes back and forth, about {radius:.3g} from its centre, and comes no closer.",
        "A execução vai e volta, a cerca de {radius:.3g} do seu centro, sem se aproximar.",
    )
    noise_ball = Phrase(
        "The run wanders in a noise ball of radius {radius:.3g}. There f averages {level:.6g}; at "
        "the mean of those iterates it is {centre:.6g}.",
        "A execução vagueia numa bola de ruído de raio {radius:.3g}. Nela f vale em média "
        "{level:.6g}; na média desses iterados, vale {centre:.6g}.",
    )
    not_there = Phrase(
        "The run has not converged: at step {steps}, f = {value:.6g} and ‖∇f‖ = {slope:.3g}.",
        "A execução não convergiu: no passo {steps}, f = {value:.6g} e ‖∇f‖ = {slope:.3g}.",
    )
    zigzag = Phrase(
        "It zigzags across a valley: each step turns {angle:.0f}° from the one before.",
        "Ela avança em zigue-zague num vale: cada passo gira {angle:.0f}° em relação ao anterior.",
    )
    no_bowl = Phrase(
        "f is straight or bends down in some direction here, so no minimum is near.",
        "Aqui f é reta ou se curva para baixo em alguma direção: não há mínimo por perto.",
    )
    stable = Phrase(
        "The step α = {alpha:.4g} is stable: the limit is {limit:.4g}, for the largest curvature "
        "L = {L:.4g}.",
        "O passo α = {alpha:.4g} é estável: o limite é {limit:.4g}, para a maior curvatura "
        "L = {L:.4g}.",
    )
    slow_mode = Phrase(
        "But it is slow: each step multiplies the slowest error by {rate:.15g}, so shrinking it a "
        "million times takes {count} steps.",
        "Mas é lento: cada passo multiplica o erro mais lento por {rate:.15g}, e reduzi-lo um "
        "milhão de vezes leva {count} passos.",
    )
    fading_step = Phrase(
        "The step has faded from {first:.3g} to {last:.3g}, too soon to cover the distance.",
        "O passo minguou de {first:.3g} para {last:.3g}, cedo demais para cobrir a distância.",
    )
    flat_valley = Phrase(
        "The problem is ill-conditioned, a flat valley with steep walls: the curvature ranges from "
        "{least:.4g} to {largest:.4g}, so the condition number is κ = {kappa:.5g}.",
        "O problema é mal condicionado, um vale plano de paredes íngremes: a curvatura vai de "
        "{least:.4g} a {largest:.4g}, e o número de condição é κ = {kappa:.5g}.",
    )

    advice = Phrase("→ {advice}", "→ {advice}")
    step_below = Phrase(
        "Take a step below {limit:.4g}, such as {safe:.3g}.",
        "Use um passo menor que {limit:.4g}, como {safe:.3g}.",
    )
    better_step = Phrase("Take a step near {safe:.3g}.", "Use um passo próximo de {safe:.3g}.")
    less_momentum = Phrase(
        "Take less momentum, such as β = {beta:.3g}.", "Use menos momento, como β = {beta:.3g}."
    )
    stable_formula = Phrase(
        "If f takes the log of a sigmoid, which rounds to 0 or 1, write it with np.logaddexp. "
        "Classes that can be separated also need a penalty, or the weights grow for ever.",
        "Se f toma o log de uma sigmoide, que arredonda para 0 ou 1, escreva-a com np.logaddexp. "
        "Classes separáveis também pedem uma penalidade, ou os pesos crescem sem parar.",
    )
    shorten_or_search = Phrase(
        "Take a shorter step, or a method that chooses its own: backtracking, lbfgs or auto.",
        "Use um passo menor, ou um método que escolha o seu: backtracking, lbfgs ou auto.",
    )
    standardise = Phrase(
        "If the variables are the weights of a model, centre and scale (standardise) its features.",
        "Se as variáveis são os pesos de um modelo, centralize e escale (padronize) os atributos.",
    )
    standardise_to = Phrase(
        "If this is a linear model with an intercept, centre and scale (standardise) each feature: "
        "subtract its mean and divide by its standard deviation. That gives κ = {kappa:.3g}.",
        "Se este é um modelo linear com intercepto, centralize e escale (padronize) cada atributo: "
        "subtraia a média e divida pelo desvio padrão. Isso dá κ = {kappa:.3g}.",
    )
    use_momentum = Phrase(
        "Momentum needs about √κ steps where descent needs κ; lbfgs and newton need fewer still.",
        "O momento leva cerca de √κ passos onde a descida leva κ; lbfgs e newton levam menos.",
    )
    use_curvature = Phrase(
        "Rescale the variables, or use a method that learns the curvature: lbfgs or newton.",
        "Mude a escala das variáveis ou use um método que aprenda a curvatura: lbfgs ou newton.",
    )
    decay_the_step = Phrase(
        "Let the step decay like 1/k, or use larger batches: the radius goes as √(step/batch).",
        "Faça o passo decair como 1/k ou use lotes maiores: o raio varia como √(passo/lote).",
    )
    average = Phrase(
        "Averaging the late iterates also removes much of the noise.",
        "Tirar a média dos últimos iterados também elimina boa parte do ruído.",
    )
    let_it_decay = Phrase(
        "Take a shorter step, or let it decay.", "Use um passo menor ou faça-o decair."
    )
    decay_slower = Phrase(
        "Let the step decay no faster than 1/k, so that the steps add up to any distance.",
        "Faça o passo decair no máximo como 1/k, para que os passos somem qualquer distância.",
    )
    more_steps = Phrase("Allow more steps.", "Permita mais passos.")
    try_auto = Phrase(
        "Take longer steps, or use the method auto, which tells whether there is a minimum.",
        "Use passos maiores ou o método auto, que diz se existe um mínimo.",
    )
    nudge = Phrase(
        "Start a little to one side, or use the method auto, which leaves such points.",
        "Comece um pouco ao lado ou use o método auto, que sai de pontos assim.",
    )
    add_a_penalty = Phrase(
        "To single one out, remove a redundant variable or add a small penalty λ‖w‖².",
        "Para escolher um só, retire uma variável redundante ou some uma pequena penalidade λ‖w‖².",
    )
    start_elsewhere = Phrase(
        "Start where f responds to every variable.",
        "Comece onde f responda a todas as variáveis.",
    )
    bound_it = Phrase(
        "If the variables run off to infinity, bound them or add a penalty.",
        "Se as variáveis fogem para o infinito, limite-as ou some uma penalidade.",
    )
    smooth_it = Phrase(
        "The point may still be a minimum. To be sure, smooth f, as √(u² + ε) does for |u|, or "
        "use a search, which needs no gradient.",
        "O ponto ainda pode ser um mínimo. Para ter certeza, suavize f, como √(u² + ε) faz com "
        "|u|, ou use uma busca, que dispensa o gradiente.",
    )
    state_bounds = Phrase(
        "State the limits of the domain as bounds.", "Informe os limites do domínio."
    )
    start_inside = Phrase(
        "Start inside the domain: look for the log or the root of a negative, or a division by 0.",
        "Comece dentro do domínio: procure logaritmo ou raiz de negativo, ou divisão por zero.",
    )
    check_the_sign = Phrase(
        "Check the sign of f, and whether a bound, a constraint or a penalty is missing.",
        "Confira o sinal de f e se falta um limite, uma restrição ou uma penalidade.",
    )
    check_constraints = Phrase(
        "Check whether the constraints contradict each other, or start nearer to meeting them.",
        "Veja se as restrições se contradizem ou comece mais perto de satisfazê-las.",
    )
    subtract = Phrase("Subtract it: w ← w − α∇f(w).", "Subtraia-o: w ← w − α∇f(w).")
    copy_iterates = Phrase(
        "If the loop changes w in place, as `w -= ...` does, store w.copy() at each step.",
        "Se o laço altera w no lugar, como faz `w -= ...`, guarde w.copy() a cada passo.",
    )
    use_floats = Phrase(
        "If w is an array of integers, as np.array([0, 0]) is, make it one of floats.",
        "Se w é um array de inteiros, como np.array([0, 0]), troque-o por um de floats.",
    )
    fix_gradient = Phrase(
        "Mend the gradient first, until check_gradient accepts it.",
        "Corrija primeiro o gradiente, até que check_gradient o aceite.",
    )
    keep_a_trace = Phrase(
        "Run it with trace=True, so that there are iterates to examine.",
        "Execute com trace=True, para que haja iterados a examinar.",
    )
