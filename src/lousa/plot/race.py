"""Several runs on one formula, side by side: where each went, and how fast it got down."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from PIL import Image

from lousa.arrays import Matrix, Vector
from lousa.errors import InputError
from lousa.objectives import Formula
from lousa.optimize import Result, Status
from lousa.optimize.search import SearchResult
from lousa.plot.descent import Window, grid_over, loss_curves, paths, window_around
from lousa.plot.style import decimal_commas, legend, new_figure, plain, save, series_style
from lousa.text import Language, Phrase

FORMATS = (".png", ".gif", ".pdf", ".svg", ".jpg")
_FRAMES, _FRAME_MS, _PAUSE_MS = 48, 90, 1500
_DECADES = 16  # Below these, the loss curves would show rounding alone.


class Says:
    step = Phrase("step", "passo")
    evaluation = Phrase("step, or evaluation of a search", "passo, ou avaliação de uma busca")
    gap = Phrase("|f − best final value|", "|f − melhor valor final|")
    nothing = Phrase("no run has a point to draw", "nenhuma execução tem um ponto para desenhar")


class Race:
    """A figure of loss curves, beside the paths if the formula has one variable or two.

    A search is drawn by its best point so far. `boundaries` are formulas whose zeros are drawn.
    """

    def __init__(
        self,
        f: Formula,
        results: Mapping[str, Result],
        *,
        maximize: bool = False,
        boundaries: Sequence[Formula] = (),
        lang: Language = "en",
    ) -> None:
        self.f, self.sign, self.lang = f, -1 if maximize else 1, lang
        self.results = {name: r for name, r in results.items() if np.isfinite(r.value)}
        if not self.results:
            raise InputError(Says.nothing())
        self.tracks = {name: self._track(result) for name, result in self.results.items()}
        self.figure, axes = new_figure(1, 2 if f.dimension <= 2 else 1)
        self._draw_losses(axes[-1])
        if f.dimension == 1:
            self._draw_graph(axes[0])
        elif f.dimension == 2:
            self._draw_paths(axes[0], boundaries)
        title = " ".join(f.text.split())
        self.figure.suptitle(plain(title if len(title) <= 70 else title[:69] + "…"))
        if lang == "pt":
            decimal_commas(self.figure)

    def save(self, path: str | Path) -> None:
        """Write the figure; a `.gif` shows the runs as they go."""
        if Path(path).suffix.lower() != ".gif":
            save(self.figure, path)
            return
        first, *rest = _frames(self.figure, self.tracks)
        durations = [_FRAME_MS] * len(rest) + [_PAUSE_MS]
        first.save(path, save_all=True, append_images=rest, duration=durations, loop=0)

    def _track(self, result: Result) -> Matrix:
        if not isinstance(result, SearchResult):
            return result.iterates
        improves = result.values == result.best_values
        leader = np.maximum.accumulate(np.where(improves, np.arange(len(improves)), 0))
        return result.points[leader]

    def _draw_losses(self, ax: Axes) -> None:
        curves = {name: self.f(track) for name, track in self.tracks.items()}
        firsts = np.array([curve[np.isfinite(curve)][0] for curve in curves.values()])
        if any(result.status is Status.UNBOUNDED for result in self.results.values()):
            size = np.abs(firsts).max() or 1  # There is no best value to measure from.
            loss_curves({name: c.clip(-1e6 * size, 1e6 * size) for name, c in curves.items()}, ax)
            ax.set_yscale("symlog", linthresh=size)
            ax.set(ylabel="f")
        else:
            best = self.sign * min(self.sign * result.value for result in self.results.values())
            top = np.abs(firsts - best).max() or 1
            floor = top / 10**_DECADES
            loss_curves({name: np.abs(c - best).clip(floor) for name, c in curves.items()}, ax)
            ax.set(ylabel=Says.gap().text(self.lang))
            ax.set_ylim(max(ax.get_ylim()[0], floor / 3), min(ax.get_ylim()[1], 1e4 * top))
        lengths = [len(track) for track in self.tracks.values()]
        if max(lengths) > 10 * min(lengths):
            ax.set_xscale("symlog", linthresh=1, linscale=0.3)
            ax.set_xlim(left=0)
        else:
            ax.xaxis.set_major_locator(MaxNLocator(6, integer=True))
        searched = any(isinstance(result, SearchResult) for result in self.results.values())
        ax.set_xlabel((Says.evaluation if searched else Says.step)().text(self.lang))

    def _draw_paths(self, ax: Axes, boundaries: Sequence[Formula]) -> None:
        window = window_around(self._in_view())
        tracks = {name: _near(track, np.array(window)) for name, track in self.tracks.items()}
        paths(lambda w: self.sign * self.f.value(w), tracks, ax, window=window)
        ax.set(xlabel=plain(self.f.variables[0]), ylabel=plain(self.f.variables[1]))
        for boundary in boundaries:
            _draw_zeros(ax, boundary, window)

    def _draw_graph(self, ax: Axes) -> None:
        seen = self._in_view()
        span = window_around(np.hstack([seen, seen]), margin=0.3)[0]
        xs = np.linspace(*span, 400)
        ax.plot(xs, self.f(xs[:, None]), color="0.6", linewidth=1)
        ax.set(xlim=span, ylim=ax.get_ylim(), xlabel=plain(self.f.variables[0]), ylabel="f")
        for index, (name, track) in enumerate(self.tracks.items()):
            near = _near(track, np.array([span]))
            ax.plot(near[:, 0], self.f(near), label=name, **series_style(index))
        legend(ax)

    def _in_view(self) -> Matrix:
        """The points that the window must hold: not those of a run that is flying off."""
        kept = []
        for name, track in self.tracks.items():
            result = self.results[name]
            reach = np.abs(track[0]).max() or 1
            if isinstance(result, SearchResult):
                kept.append(result.points)
                continue
            if result.status not in (Status.DIVERGED, Status.UNBOUNDED):
                reach = max(reach, np.abs(track[-1] - track[0]).max())
            else:
                kept.append(track[0] + reach * np.array([[-1], [1]]))
            kept.append(track[np.abs(track - track[0]).max(axis=1) <= 3 * reach])
        return np.vstack(kept)


def _near(track: Matrix, window: Matrix) -> Matrix:
    """The track with far points drawn in along their direction, for the renderer's sake."""
    centre, size = window.mean(axis=1), np.ptp(window, axis=1)
    excess: Vector = np.abs((track - centre) / size).max(axis=1, keepdims=True) / 100
    return np.asarray(centre + (track - centre) / np.maximum(excess, 1))


def _draw_zeros(ax: Axes, g: Formula, window: Window) -> None:
    xs, ys, points = grid_over(window, 200)
    heights = np.ma.masked_invalid(g(points).reshape(len(ys), len(xs)))
    if heights.count() and heights.min() < 0 < heights.max():
        ax.contour(xs, ys, heights, [0], colors="black", linewidths=1)


def _frames(figure: Figure, tracks: Mapping[str, Matrix]) -> list[Image.Image]:
    """The still parts are drawn once; each frame adds the runs up to a step."""
    lines = [line for ax in figure.axes for line in ax.lines if line.get_label() in tracks]
    whole = [np.asarray(line.get_xydata()) for line in lines]
    for line in lines:
        line.set_animated(True)
    canvas: Any = FigureCanvasAgg(figure)
    canvas.draw()
    background = canvas.copy_from_bbox(figure.bbox)
    frames = []
    longest = max(len(track) for track in tracks.values())
    for count in np.unique(np.geomspace(1, longest, _FRAMES).round().astype(int)):
        canvas.restore_region(background)
        for line, points in zip(lines, whole, strict=True):
            line.set_data(*points[:count].T)
            line.set_markevery([min(count, len(points)) - 1])
            figure.draw_artist(line)
        frames.append(Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB"))
    for line in lines:
        line.set_animated(False)
    palette = frames[-1].quantize(128)
    return [frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames]
