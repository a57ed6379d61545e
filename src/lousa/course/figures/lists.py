"""Figures of List 10 and the laboratory."""

import numpy as np
from matplotlib.figure import Figure

from lousa import plot
from lousa.course.figures.marks import dots, line, star
from lousa.course.givens import Givens
from lousa.course.solution import Solution
from lousa.text import format_number


def variance_and_ball(l10: Solution, givens: Givens) -> Figure:
    figure, (variance, ball) = plot.new_figure(1, 2)
    drawn, N = l10.traces["variance"], givens.samples
    B = np.linspace(1, N, 200)
    laws = (("with", "com reposição", 1 / B), ("without", "sem reposição", (N - B) / (N - 1) / B))
    for index, (key, label, law) in enumerate(laws):
        variance.plot(B, l10["variance"] * law, label=f"{label}: lei", **line(index))
        variance.plot(drawn["sizes"], drawn[key], label=f"{label}: sorteios", **dots(index))
    variance.set(xlabel="tamanho do lote B", ylabel="E‖g − ∇F‖²", title="Variância do mini-lote")
    plot.legend(variance)

    ball.plot(l10.traces["ball"]["simulated"], label="simulação", **dots(0))
    ball.axhline(float(l10["noise_ball"]), label="cota corrigida", **line(3))
    ball.axhline(float(l10["noise_ball_printed"]), label="cota do enunciado", **line(1))
    ball.set(xlabel="iteração k", ylabel="E eₖ²", ylim=(0, 1), title="Bola de ruído, α = 1/2")
    plot.legend(ball)
    return figure


def decay(l10: Solution, givens: Givens) -> Figure:
    figure, (ax,) = plot.new_figure(size=(5.4, 3.0))
    for index, (p, curve) in enumerate(l10.traces["decay"].items()):
        k = np.arange(1, len(curve["exact"]))
        marked = np.unique(np.geomspace(1, k[-1], 14).astype(int))
        ax.loglog(k, curve["exact"][k], label=f"p = {format_number(p, 'pt')}: exato", **line(index))
        ax.loglog(marked, curve["simulated"][marked], label="simulação", **dots(index))
    ax.set(xlabel="iteração k", ylabel="E eₖ²")
    plot.legend(ax, loc="lower left")
    return figure


def history(lab: Solution, givens: Givens) -> Figure:
    figure, (path, curve) = plot.new_figure(1, 2)
    window = ((-0.15, 1.5), (-0.15, 1.1))
    plot.paths(
        lab.traces["objective"],
        {"descida com taxa 0,1": lab.traces["iterates"]},
        path,
        window=window,
    )
    star(path, lab["theta_final"], "solução algébrica")
    path.set(xlabel="intercepto b", ylabel="inclinação m", title="Trajetória")
    plot.legend(path, loc="lower right")
    gaps = lab.traces["losses"] - float(lab["loss_final"])
    plot.loss_curves({"descida com taxa 0,1": gaps[: np.argmax(gaps < 1e-15)]}, curve)
    curve.set(
        xlabel="passo", ylabel="perda acima do mínimo", title="Histórico, até o arredondamento"
    )
    return figure
