"""From the evidence of a run to its most likely cause."""

import math

import numpy as np

from lousa.linalg.distances import lengths
from lousa.optimize.diagnosis.evidence import Curvature, Evidence
from lousa.optimize.diagnosis.messages import Says
from lousa.optimize.diagnosis.report import Diagnosis, Verdict
from lousa.optimize.driver import Point
from lousa.optimize.gradient_check import compare
from lousa.optimize.local.probes import Kind
from lousa.optimize.local.problem import Problem
from lousa.text import Message

_ILL_CONDITIONED = 100

ENDINGS = {
    Kind.MINIMUM: Diagnosis(Verdict.CONVERGED, (Says.minimum(),)),
    Kind.VALLEY: Diagnosis(Verdict.CONVERGED, (Says.valley(),), (Says.add_a_penalty(),)),
    Kind.SADDLE: Diagnosis(Verdict.SADDLE, (Says.saddle(),), (Says.nudge(),)),
    Kind.PLATEAU: Diagnosis(
        Verdict.PLATEAU, (Says.plateau(),), (Says.start_elsewhere(), Says.bound_it())
    ),
    Kind.ROUGH: Diagnosis(Verdict.ROUGH, (Says.rough(),), (Says.smooth_it(),)),
    Kind.EDGE: Diagnosis(Verdict.LEAVES_DOMAIN, (Says.edge(),), (Says.state_bounds(),)),
}
UNDEFINED = Diagnosis(Verdict.UNDEFINED_START, (Says.undefined_start(),), (Says.start_inside(),))
UNBOUNDED = Diagnosis(Verdict.UNBOUNDED, (Says.unbounded(),), (Says.check_the_sign(),))


def wrong_gradient(run: Evidence) -> Diagnosis | None:
    """A kink can fail a check at one point, so it takes two, unless there is only one."""
    problem, lowest = run.problem, int(run.values.argmin())
    places = {0, min(1, len(run.points) - 1), lowest // 2}
    checks = [
        compare(Problem(problem.value, w, problem.gradient), w) for w in run.W[sorted(places)]
    ]
    failed = [check for check in checks if not check.ok]
    if len(failed) < min(2, len(checks)):
        return None
    return Diagnosis(Verdict.WRONG_GRADIENT, tuple(failed[-1].messages), (Says.fix_gradient(),))


class Case:
    """Collects the findings, the advice and the numbers of one run."""

    def __init__(self, run: Evidence, *, may_be_a_model: bool) -> None:
        self.run, self.may_be_a_model = run, may_be_a_model
        self.method = run.recurrence
        self.findings: list[Message] = []
        self.advice: list[Message] = []
        self.numbers: dict[str, float] = {}
        if self.method:
            self.numbers |= {"step": self.method.alpha, "momentum": self.method.beta}

    def diagnosis(self, kind: Kind | None, *, blew_up: bool) -> Diagnosis:
        """`kind` is that of the last point, if known; `blew_up`, that f failed at the next one."""
        verdict = self._verdict(kind, blew_up or self.run.escape is not None)
        return Diagnosis(verdict, tuple(self.findings), tuple(self.advice), self.numbers)

    def _verdict(self, kind: Kind | None, blew_up: bool) -> Verdict:
        run = self.run
        first, last = run.values[0], run.values[-1]
        if last > first and (run.step_size(0) or 0) < 0:
            return self._say(Verdict.UPHILL, Says.uphill(), Says.subtract())
        ran_off = (np.abs(run.W[-1]) > 1e20 * run.problem.typical.max()).any()
        if last < first and last == run.values.min() and (ran_off or (blew_up and last < -1e100)):
            middle = run.values[len(run.steps) // 2]
            keeps_falling = middle - last > 1e-3 * (first - middle)
            return self._adopt(UNBOUNDED if keeps_falling else ENDINGS[Kind.PLATEAU])
        if blew_up or (last > first + 3 * (first - run.values.min()) and not run.goes_nowhere):
            return self._divergence(blew_up and last < 1e6 * (abs(first) + 1e-300))
        kind = kind or run.finding.kind
        if kind in (Kind.MINIMUM, Kind.VALLEY):
            self._measure(run.points[-1])
            return self._adopt(ENDINGS[kind])
        if kind is Kind.SADDLE:
            return self._critical_point()
        if len(run.steps) and not run.steps.any():
            causes = [Says.copy_iterates(), *([] if (run.W[0] % 1).any() else [Says.use_floats()])]
            return self._say(Verdict.MOTIONLESS, Says.motionless(), *causes)
        if run.goes_nowhere:
            return self._wandering()
        return self._slowness() if kind is Kind.SLOPE else self._adopt(ENDINGS[kind])

    def _divergence(self, leaves_domain: bool) -> Verdict:
        run = self.run
        if leaves_domain:
            self.findings.append(Says.leaves_domain(step=len(run.points)))
        else:
            self.findings.append(Says.diverges(first=run.values[0], last=run.values[-1]))
        curvature = self._measure(run.points[int(run.values.argmin())])
        if curvature and self._blames_the_step(curvature.largest):
            if curvature.condition > _ILL_CONDITIONED:
                self._blame_the_conditioning(curvature)
        elif leaves_domain and self.may_be_a_model and run.falls_into_a_hole:
            self.findings.append(Says.only_f_fails())
            self.advice.append(Says.stable_formula())
        elif not self._blames_the_momentum(None):
            if self.method:
                self.findings.append(Says.sharper_further_on(alpha=self.method.alpha))
            self.advice.append(Says.shorten_or_search())
        return Verdict.LEAVES_DOMAIN if leaves_domain else Verdict.DIVERGES

    def _blames_the_step(self, L: float) -> bool:
        if not (
            self.method and L > 0 and self.method.alpha >= 0.999999 * self.method.stable_step(L)
        ):
            return False
        alpha, beta, _ = self.method
        if beta >= 1:  # No step would be stable.
            return False
        self.numbers["rate"] = rate = self.method.rate(L)
        phrase = Says.past_the_limit_with_momentum if beta else Says.past_the_limit
        limit = self.method.stable_step(L)
        self.findings.append(phrase(alpha=alpha, beta=beta, limit=limit, L=L, rate=rate))
        self.advice.append(Says.step_below(limit=limit, safe=min(1 / L, limit / 2)))
        return True

    def _blames_the_momentum(self, curvature: Curvature | None) -> bool:
        """Whether β ≥ 1; or, given the curvature, a smaller β would be twice as fast."""
        if (method := self.method) is None or method.alpha <= 0:
            return False
        if method.beta >= 1:
            self.findings.append(Says.no_friction(beta=method.beta))
            self.advice.append(Says.less_momentum(beta=0.9))
            return True
        if curvature is None or curvature.least <= 0:
            return False
        calmer = method._replace(beta=method.critical_momentum(curvature.least))
        is_stable = method.alpha < calmer.stable_step(curvature.largest)
        rate = abs(method.rate(curvature.least))
        is_faster = 1 - abs(calmer.rate(curvature.least)) > 2 * (1 - rate)
        if not (calmer.beta < method.beta and is_stable and is_faster):
            return False
        self.findings.append(Says.overshoots(beta=method.beta, rate=rate))
        self.advice.append(Says.less_momentum(beta=calmer.beta))
        return True

    def _critical_point(self) -> Verdict:
        curvature = self._measure(self.run.points[-1])
        if curvature is None or curvature.least >= -1e-9 * abs(curvature.largest):
            return self._adopt(ENDINGS[Kind.SADDLE])
        verdict = Verdict.MAXIMUM if curvature.largest < 0 else Verdict.SADDLE
        phrase = Says.maximum if curvature.largest < 0 else Says.curved_saddle
        finding = phrase(least=curvature.least, largest=curvature.largest)
        return self._say(verdict, finding, Says.nudge())

    def _wandering(self) -> Verdict:
        run = self.run
        centre = Point(run.problem, run.tail.mean(axis=0))
        radius = math.sqrt(np.mean(lengths(run.tail - centre.w) ** 2))
        self.numbers["radius"] = radius
        curvature = self._measure(centre)
        if self.method is None and not run.turn(2) > 0.98:
            level = float(run.values[-len(run.tail) :].mean())
            self.findings.append(Says.noise_ball(radius=radius, level=level, centre=centre.value))
            self.advice += [Says.decay_the_step(), Says.average()]
            return Verdict.NOISE_BALL
        self.findings.append(Says.oscillates(radius=radius))
        too_long = curvature and self._blames_the_step(curvature.largest)
        if not (too_long or self._blames_the_momentum(curvature)):
            self.advice.append(Says.shorten_or_search() if self.method else Says.let_it_decay())
        return Verdict.OSCILLATES

    def _slowness(self) -> Verdict:
        run, last = self.run, self.run.points[-1]
        slope = float(lengths(last.gradient))
        self.findings.append(Says.not_there(steps=len(run.steps), value=last.value, slope=slope))
        curvature = self._measure(last)
        if curvature and self._blames_the_step(curvature.largest):
            return Verdict.OSCILLATES
        if self._blames_the_momentum(curvature):
            return Verdict.OSCILLATES
        if run.turn(1) < 0.3 and run.turn(2) > 0.8:
            self.findings.append(Says.zigzag(angle=math.degrees(math.acos(max(run.turn(1), -1)))))
        if curvature is None or curvature.least <= 1e-14 * curvature.largest:
            self.findings.append(Says.no_bowl())
            self.advice.append(Says.try_auto())
            return Verdict.TOO_SLOW
        first_step, last_step = (run.step_size(k) for k in (0, max(len(run.steps) - 1, 0)))
        if self.method:
            self._count_iterations(curvature)
        elif first_step and last_step and last_step < min(first_step, 1 / curvature.largest) / 100:
            self.findings.append(Says.fading_step(first=first_step, last=last_step))
            self.advice.append(Says.decay_slower())
        if curvature.condition > _ILL_CONDITIONED:
            self._blame_the_conditioning(curvature)
        self.advice = self.advice or [Says.more_steps()]
        return Verdict.TOO_SLOW

    def _count_iterations(self, curvature: Curvature) -> None:
        if (method := self.method) is None or method.alpha <= 0:
            return
        L, limit = curvature.largest, method.stable_step(curvature.largest)
        rate = max(method.rate(curvature.least), method.rate(L), key=abs)
        if not 0 < abs(rate) < 1:
            return
        count = math.ceil(math.log(1e-6) / math.log(abs(rate)))
        self.numbers |= {"rate": rate, "iterations": count}
        digits = 2 + max(0, math.ceil(-math.log10(1 - abs(rate))))
        self.findings.append(Says.stable(alpha=method.alpha, limit=limit, L=L))
        self.findings.append(Says.slow_mode(rate=round(rate, digits), count=count))
        at_start = self.run.curvature(self.run.points[0])
        sharpest = max(L, at_start.largest) if at_start else L
        safe = min(1 / sharpest, method.stable_step(sharpest) / 2)
        if method.alpha < safe / 10 or method.alpha > 0.98 * limit:
            self.advice.append(Says.better_step(safe=safe))

    def _blame_the_conditioning(self, curvature: Curvature) -> None:
        kappa = curvature.condition
        if kappa == math.inf:
            return
        self.findings.append(
            Says.flat_valley(kappa=kappa, least=curvature.least, largest=curvature.largest)
        )
        if self.may_be_a_model:
            after = curvature.standardised_condition()
            if after is None or after > kappa / 3:
                self.advice.append(Says.standardise())
            else:
                self.numbers["standardised_condition"] = after
                self.advice.append(Says.standardise_to(kappa=after))
        plain = self.method is not None and not self.method.beta
        self.advice.append(Says.use_momentum() if plain else Says.use_curvature())

    def _measure(self, point: Point) -> Curvature | None:
        if curvature := self.run.curvature(point):
            self.numbers |= {"smoothness": curvature.largest, "least_curvature": curvature.least}
            if curvature.least > 0:
                self.numbers["condition"] = curvature.condition
            if self.method and curvature.largest > 0:
                self.numbers["stable_step"] = self.method.stable_step(curvature.largest)
        return curvature

    def _say(self, verdict: Verdict, finding: Message, *advice: Message) -> Verdict:
        return self._adopt(Diagnosis(verdict, (finding,), advice))

    def _adopt(self, diagnosis: Diagnosis) -> Verdict:
        self.findings += diagnosis.findings
        self.advice += diagnosis.advice
        return diagnosis.verdict
