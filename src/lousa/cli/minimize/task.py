"""What the options ask for, checked before any run starts."""

import argparse
import math
from dataclasses import dataclass
from typing import Self

from lousa.cli.minimize.messages import Says
from lousa.cli.minimize.reading import Relation, read_bounds, read_relations, read_start
from lousa.errors import InputError, NotFiniteError, SingularError
from lousa.objectives.formula import Formula, constant, variables_of
from lousa.optimize import Result, Status
from lousa.optimize.local import METHODS, Constraint, maximize, minimize
from lousa.optimize.local.names import TAKE_A_STEP
from lousa.optimize.progress import Progress

# A formula is neither a sum over samples nor a loss with a penalty.
LOCAL = tuple(name for name in METHODS if name not in ("sgd", "ista", "fista"))
SEARCHES = ("search", "restarts", "grid", "random", "pso", "cmaes", "bayes")
BAYES_BUDGET, BUDGET_PER_VARIABLE = 60, 2000


@dataclass(frozen=True)
class Task:
    f: Formula
    methods: list[str]
    start: list[float] | None
    bounds: list[tuple[float, float]] | None
    constraints: dict[Relation, Formula]
    step: float | None
    args: argparse.Namespace

    @classmethod
    def of(cls, args: argparse.Namespace) -> Self:
        relations = [relation for text in args.subject_to for relation in read_relations(text)]
        variables = variables_of([args.formula, *(relation.difference for relation in relations)])
        default = "search" if args.start is None and args.bounds else "auto"
        task = cls(
            Formula(args.formula.strip(), variables),
            list(dict.fromkeys(args.method.lower().replace(",", " ").split())) or [default],
            None if args.start is None else read_start(args.start, variables),
            None if args.bounds is None else read_bounds(args.bounds, variables),
            {relation: Formula(relation.difference, variables) for relation in relations},
            None if args.step is None else constant(args.step),
            args,
        )
        task._check()
        return task

    def results(self) -> dict[str, Result]:
        """Each method's result. Ctrl-C ends the one that is running, and skips the rest."""
        results = {}
        for name in self.methods:
            try:
                results[name] = self._search(name) if name in SEARCHES else self._descend(name)
            except (SingularError, NotFiniteError):
                raise InputError(Says.needs_a_bowl(name=name)) from None
            if results[name].status is Status.INTERRUPTED:
                break
        return results

    def _check(self) -> None:
        amounts = {"--step": self.step, "--max-steps": self.args.max_steps}
        for option, amount in (amounts | {"--budget": self.args.budget}).items():
            if amount is not None and amount <= 0:
                raise InputError(Says.not_positive(option=option))
        boxed = self.bounds is not None and all(high - low < math.inf for low, high in self.bounds)
        for name in self.methods:
            if name not in LOCAL + SEARCHES:
                raise InputError(Says.unknown_method(name=name, known=LOCAL + SEARCHES))
            if self.constraints and name != "auto":
                raise InputError(Says.no_constraints(name=name))
            if name in SEARCHES and not boxed:
                raise InputError(Says.needs_bounds(name=name))
            if name in LOCAL and self.start is None:
                raise InputError(Says.needs_start(name=name, variables=self.f.variables))
            if self.bounds and name not in ("auto", "lbfgs", *SEARCHES):
                raise InputError(Says.no_bounds(name=name))
        if self.args.budget is not None and not set(self.methods) & set(SEARCHES):
            raise InputError(Says.needs_method(option="--budget", known=SEARCHES))
        if self.step is not None and not set(self.methods) & set(TAKE_A_STEP):
            known = [name for name in TAKE_A_STEP if name in LOCAL]
            raise InputError(Says.needs_method(option="--step", known=known))

    def _descend(self, name: str) -> Result:
        constraints = [
            Constraint(g.value, relation.low, relation.high, g.gradient)
            for relation, g in self.constraints.items()
        ]
        with Progress(self.args.max_steps, name) as bar:
            return (maximize if self.args.maximize else minimize)(
                self.f,
                self.start or [],
                method=name,
                step=self.step if name in TAKE_A_STEP else None,
                bounds=self.bounds,
                constraints=constraints,
                max_steps=self.args.max_steps,
                observers=[bar],
                interruptible=True,
            )

    def _search(self, name: str) -> Result:
        from lousa.optimize.search import search  # Most runs never need it.

        usual = BAYES_BUDGET if name == "bayes" else BUDGET_PER_VARIABLE * self.f.dimension
        return search(
            self.f,
            self.bounds or [],
            self.args.budget or usual,
            method="auto" if name == "search" else name,
            seed=self.args.seed,
            x0=self.start,
            maximize=self.args.maximize,
            vectorized=True,
            progress=True,
        )
