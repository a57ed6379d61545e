"""What `lousa minimize` says."""

from lousa.optimize import Status
from lousa.text import Phrase


class Says:
    method = Phrase("method", "método")
    status = Phrase("status", "situação")
    steps = Phrase("steps", "passos")
    evaluations = Phrase("evaluations", "avaliações")
    best_found = Phrase("best found", "melhor encontrado")
    multiplier = Phrase(
        "{constraint}: multiplier {multiplier}", "{constraint}: multiplicador {multiplier}"
    )
    residuals = Phrase(
        "KKT residual: {residual}; violation: {violation}",
        "resíduo KKT: {residual}; violação: {violation}",
    )
    search_interrupted = Phrase(
        "The search was interrupted after {count} evaluations; this is its best point so far.",
        "A busca foi interrompida após {count} avaliações; este é o melhor ponto até ali.",
    )
    never_defined = Phrase(
        "f is undefined at every point that was tried.",
        "f não está definida em nenhum dos pontos testados.",
    )
    wrote = Phrase("Wrote {path}", "Figura salva em {path}")

    unknown_method = Phrase(
        "there is no method {name}; the methods are {known}",
        "não existe o método {name}; os métodos são {known}",
    )
    needs_start = Phrase(
        "{name} needs a start: give --from, with a number for each of {variables}",
        "{name} precisa de um ponto inicial: use --from com um número para cada uma de {variables}",
    )
    needs_bounds = Phrase(
        "{name} needs finite limits on each variable, as in --bounds -5:5",
        "{name} precisa de limites finitos em cada variável, como em --bounds -5:5",
    )
    needs_a_bowl = Phrase(
        "{name} needs f to curve upward in every direction at the start",
        "{name} precisa que f se curve para cima em todas as direções no ponto inicial",
    )
    no_bounds = Phrase(
        "{name} cannot keep to --bounds; auto, lbfgs and the searches can",
        "{name} não respeita --bounds; auto, lbfgs e as buscas respeitam",
    )
    no_constraints = Phrase(
        "{name} cannot keep to --subject-to; only auto can",
        "{name} não respeita --subject-to; só auto respeita",
    )
    needs_method = Phrase(
        "{option} needs one of the methods {known}", "{option} precisa de um dos métodos {known}"
    )
    not_positive = Phrase("{option} must be above 0", "{option} deve ser maior que 0")
    wrong_count = Phrase(
        "{option} gives {count}, but the variables are {variables}",
        "{option} dá {count}, mas as variáveis são {variables}",
    )
    bad_bounds = Phrase(
        'cannot read the limits "{text}": write low:high with low ≤ high, as in -5:5 or 0:',
        'não entendi os limites "{text}": escreva mínimo:máximo, nessa ordem, como em -5:5 ou 0:',
    )
    bad_constraint = Phrase(
        'cannot read the constraint "{text}": write each with =, <= or >=, and ; between them',
        'não entendi a restrição "{text}": escreva cada uma com =, <= ou >= e separe-as com ;',
    )
    bad_format = Phrase(
        "--plot needs a file that ends in one of {known}",
        "--plot precisa de um arquivo terminado em um de {known}",
    )
    no_folder = Phrase("there is no folder {path}", "não existe a pasta {path}")


STATUSES = {
    Status.CONVERGED: Phrase("converged", "convergiu"),
    Status.SADDLE: Phrase("saddle", "sela"),
    Status.UNBOUNDED: Phrase("unbounded", "ilimitada"),
    Status.INFEASIBLE: Phrase("infeasible", "inviável"),
    Status.UNDEFINED_START: Phrase("undefined at the start", "indefinida no início"),
    Status.DIVERGED: Phrase("diverged", "divergiu"),
    Status.STALLED: Phrase("stalled", "estagnou"),
    Status.OUT_OF_STEPS: Phrase("out of steps", "esgotou os passos"),
    Status.INTERRUPTED: Phrase("interrupted", "interrompida"),
}
