"""Figures of Question 5 and the bonus."""

from functools import partial

import numpy as np
from matplotlib.figure import Figure

from lousa import linalg, plot
from lousa.arrays import Vector
from lousa.course.figures.marks import CLASSES, dots, flats_plane, line, one_legend, ring, star
from lousa.course.flats import with_bias
from lousa.course.givens import Givens
from lousa.course.solution import Solution, floats
from lousa.objectives import L1, L2, SquaredLoss
from lousa.optimize import chebyshev

_FLOOR = 1e-13  # Gaps under this are rounding.


def lemma_and_minimax(q5: Solution, givens: Givens) -> Figure:
    figure, (lemma, minimax) = plot.new_figure(1, 2)
    x, start, L = np.linspace(-1.5, 4.2, 200), 3.2, 2
    value, slope = start**2 / 2 + np.cos(start), start - np.sin(start)
    lemma.plot(x, x**2 / 2 + np.cos(x), label="f(x) = x²/2 + cos x", **line(0))
    majorant = partial(np.polyval, [L / 2, slope, value])
    lemma.plot(x, majorant(x - start), label="majorante quadrático, L = 2", **line(1))
    for alpha, label, shift in ((0, "α = 0", -22), (1 / L, "α = 1/L", 0), (2 / L, "α = 2/L", 26)):
        point = (start - alpha * slope, majorant(-alpha * slope))
        lemma.plot(*point, "ko", markersize=4)
        lemma.annotate(label, point, (shift, 10), textcoords="offset points", ha="center")
    lemma.set(xlabel="x", ylabel="valor", ylim=(0, 9), title="O lema da descida")
    plot.legend(lemma, loc="upper center")

    smallest, largest, alphas = 1, 4, np.linspace(0, 0.56, 200)
    flat, stiff = np.abs(1 - alphas * smallest), np.abs(1 - alphas * largest)
    minimax.plot(
        alphas, np.maximum(flat, stiff), color="0.8", linewidth=6, label="ρ(α), o maior dos dois"
    )
    minimax.plot(alphas, flat, label="|1 − α·λmin|", **line(0))
    minimax.plot(alphas, stiff, label="|1 − α·λmax|", **line(1))
    star(minimax, chebyshev(np.diag([smallest, largest])), "(α*, ρ*)")
    minimax.set(xlabel="passo α", ylabel="fator de contração", title="Minimax com λ = 1 e 4")
    plot.legend(minimax, loc="lower right")
    return figure


def with_bias_at(loss: SquaredLoss, bias: float, slopes: Vector) -> float:
    return loss.value(np.append(bias, slopes))


def trajectories(q5: Solution, givens: Givens) -> Figure:
    figure, axes = plot.new_figure(1, 3, size=(9.2, 3.4))
    titles = ("Brutos, passo de Chebyshev", "Brutos, passo 1/L", "Z-scores, passo de Chebyshev")
    for index, (ax, key) in enumerate(
        zip(axes, ("raw_chebyshev", "raw_inv_L", "std"), strict=True)
    ):
        loss, iterates = q5.traces[key]["loss"], q5.traces[key]["iterates"][:, 1:]
        best = linalg.least_squares(loss.X, loss.y)
        corners = np.vstack([iterates, best[1:]])
        if key == "std":  # Both weights have one unit, so the round level curves can look round.
            half = np.ptp(corners, axis=0).max() / 2
            corners = (corners.min(axis=0) + corners.max(axis=0)) / 2 + [[-half], [half]]
        window = plot.window_around(corners)
        plot.contours(partial(with_bias_at, loss, best[0]), window, ax)
        zigzag = key == "raw_chebyshev"
        ax.plot(
            *iterates.T,
            **{
                **plot.series_style(0),
                "linewidth": 0.15 if zigzag else 1.2,
                "markevery": slice(0, 0 if zigzag else 6),
            },
        )
        ring(ax, iterates[0])
        ax.plot(*iterates[-1], "kX", label="após 2000 passos", zorder=5)
        star(ax, best[1:], "mínimo")
        ax.set(xlabel="peso da área", ylabel="peso da idade")
        ax.set_title(titles[index], fontsize="medium")
    one_legend(axes[0])
    return figure


def losses(q5: Solution, givens: Givens) -> Figure:
    figure, (spectra, curves) = plot.new_figure(1, 2)
    plot.spectra(
        {"2XᵀX, brutos": q5["raw_eigenvalues"], "2ZᵀZ, z-scores": q5["std_eigenvalues"]},
        spectra,
        lang="pt",
    )
    spectra.set(yscale="log", xlabel="posição i", ylabel="autovalor", title="Espectro da Hessiana")
    spectra.margins(y=0.1)
    runs = [q5.traces[key] for key in ("raw_chebyshev", "raw_inv_L", "std")]
    plot.loss_curves(
        {r["label"]: np.maximum(r["gaps"], _FLOOR * r["gaps"][0]) for r in runs}, curves
    )
    curves.set_xscale("symlog", linthresh=1, linscale=0.4)
    curves.set(xlabel="iteração", ylabel="‖Xw − y‖² acima do mínimo", title="Perda", xlim=(0, None))
    plot.legend(curves, loc="center right")
    return figure


def logistic(q5: Solution, givens: Givens) -> Figure:
    figure, (plane, curve) = plot.new_figure(1, 2)
    X, w = floats(givens.features), q5["logistic_w"]
    scores, window = linalg.zscores(X), plot.window_around(np.vstack([X, floats(givens.query)]))
    classes = givens.classes.astype(int)
    plot.decision_regions(
        lambda P: (with_bias(scores(P)) @ w > 0).astype(int),
        X,
        classes,
        plane,
        window=window,
        names=CLASSES,
    )
    flats_plane(plane, givens, "Fronteira de decisão")
    plane.fill([], [], "0.78", label="P(classe 1) > 1/2")
    gaps = q5.traces["logistic_losses"] - q5["logistic_loss"]
    plot.loss_curves({"descida com passo 1/L": gaps[gaps > _FLOOR]}, curve)
    curve.set(xlabel="iteração", ylabel="perda acima do mínimo", title="Treino")
    one_legend(plane)
    return figure


def support(bonus: Solution, givens: Givens) -> Figure:
    figure, (prox, weights) = plot.new_figure(1, 2)
    v = np.linspace(-3, 3, 61)
    prox.plot(v, v, color="0.8", linewidth=0.8)
    prox.plot(v, L1(1).prox(v, 1), label="ℓ₁: soft-thresholding", **line(0))
    prox.plot(v, L2(1).prox(v, 1), label="ℓ₂: divide por 1 + 2γλ", **line(1))
    prox.set(xlabel="v", ylabel="prox(v)", title="Operadores proximais, γλ = 1")
    plot.legend(prox)
    places = np.arange(1, len(bonus["ista"]) + 1)
    weights.axhline(0, color="0.8", linewidth=0.8)
    for index, (key, label, shift) in enumerate(
        (
            ("ista", "lasso por ISTA", 0),
            ("ridge", "ridge", 0.22),
            ("true_weights", "verdadeiros", -0.22),
        )
    ):
        weights.plot(
            places + shift,
            bonus[key],
            label=label,
            **dots(index),
        )
    weights.set(
        xlabel="atributo j", ylabel="peso wⱼ", xticks=places, title="Recuperação do suporte"
    )
    plot.legend(weights)
    return figure


def proximal_race(bonus: Solution, givens: Givens) -> Figure:
    figure, axes = plot.new_figure(1, 2)
    for ax, key, title in zip(
        axes,
        ("independent", "correlated"),
        ("Colunas independentes", "Colunas com correlação 0,95"),
        strict=True,
    ):
        race = bonus.traces[key]
        t = np.arange(1, len(race["bounds"][0]) + 1)
        for index, (name, gaps, bound) in enumerate(
            zip(("ISTA", "FISTA"), race["gaps"], race["bounds"], strict=True)
        ):
            ax.loglog(t, np.ma.masked_less(gaps[1:], 1e-10), label=name, **line(index))
            ax.loglog(
                t,
                bound,
                label=f"cota do {name}",
                **{**line(index), "color": "0.6", "linewidth": 0.9},
            )
        ax.set(xlabel="iteração t", ylabel="F − F*", title=title)
    one_legend(axes[0])
    return figure
