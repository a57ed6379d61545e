"""The course's figures, drawn from the traces of its solutions."""

from collections.abc import Callable, Sequence
from pathlib import Path

from matplotlib.figure import Figure

from lousa import plot
from lousa.course.figures import algebra, descent, lists, notes, stochastic
from lousa.course.figures.marks import plain_decades
from lousa.course.givens import Givens
from lousa.course.solution import Solution

type Drawing = Callable[[Solution, Givens], Figure]

# A name is the part that the figure belongs to, then what it shows.
FIGURES: dict[str, Drawing] = {
    "q1_bolas": algebra.balls,
    "q1_regioes": algebra.regions,
    "q2_ajuste": algebra.fit,
    "q3_projecao": algebra.projection,
    "q3_estabilidade": algebra.stability,
    "q3_polar": algebra.polar,
    "q4_vale": algebra.valley,
    "q4_diferencas": algebra.differences,
    "q5_lema": descent.lemma_and_minimax,
    "q5_trajetorias": descent.trajectories,
    "q5_perdas": descent.losses,
    "q5_logistica": descent.logistic,
    "q6_sgd": stochastic.sgd_errors,
    "q6_sgd_trajetorias": stochastic.sgd_paths,
    "q6_nesterov": stochastic.look_ahead,
    "q6_trajetorias": stochastic.race_paths,
    "q6_convergencia": stochastic.race_norms,
    "bonus_suporte": descent.support,
    "bonus_convergencia": descent.proximal_race,
    "l10_variancia": lists.variance_and_ball,
    "l10_decaimento": lists.decay,
    "lab_historico": lists.history,
    "notes_politopo": notes.polytope,
    "notes_sela_momento": notes.saddle_and_momentum,
    "notes_buscas": notes.searches,
    "notes_ajuste": notes.fitting,
}


def draw(name: str, solution: Solution, givens: Givens) -> Figure:
    figure = plot.decimal_commas(FIGURES[name](solution, givens))
    for ax in figure.axes:
        plain_decades(ax)
    return figure


def save_figures(solutions: Sequence[Solution], givens: Givens, folder: Path) -> list[Path]:
    """Write each figure of these solutions as a PNG file."""
    folder.mkdir(parents=True, exist_ok=True)
    saved = []
    for solution in solutions:
        for name in FIGURES:
            if name.startswith(f"{solution.name}_"):
                saved.append(folder / f"{name}.png")
                plot.save(draw(name, solution, givens), saved[-1])
    return saved
