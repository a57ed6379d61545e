"""`lousa explain TOPIC INPUT...`: a topic's arguments are those of its Python function."""

import argparse
import inspect
import shutil
import sys

from lousa.cli.common import add_format, add_language, print_json
from lousa.explain import TOPICS
from lousa.explain.rendering import TERMINAL_WIDTH

_NARROWEST = 40
_HELP = {
    "A": 'a matrix, such as "1 1; 0 1/2; sqrt(2) -0.7"',
    "b": 'a vector, such as "4 1 1"',
    "c": "the coefficients of the objective",
    "points": 'one point a row, such as "5 30; 7 38"',
    "query": 'the point to measure from, such as "6 20"',
    "lam": "the weight λ of the penalty",
    "start": "the first iterate (default: zeros, or ones when b is zero)",
    "step": "the step size α (default: the Chebyshev step)",
    "iterations": "how many iterates to show",
    "distances k": "the number of neighbours",
    "svd k": "the rank of the approximation",
    "descent b": "the linear term (default: zeros)",
    "labels": 'the class of each point, such as "yes no yes"',
    "targets": "the value of each point",
    "relations": '<=, >= or = for each row, such as "<= = >=", or one for all',
    "maximize": "maximise the objective",
    "metric": "the norm that chooses the neighbours: l1, l2 or linf",
}
# What the blackboard, and `lousa minimize`, call them.
_ALIASES = {"lam": ["--lambda"], "start": ["--from"]}


def configure(parser: argparse.ArgumentParser) -> None:
    topics = parser.add_subparsers(title="topics", metavar="TOPIC", dest="topic", required=True)
    for name, topic in TOPICS.items():
        summary = (inspect.getdoc(topic) or "").partition("\n")[0]
        subparser = topics.add_parser(name, help=summary, description=summary)
        for parameter in _parameters(name):
            _add_parameter(subparser, name, parameter)
        add_language(subparser)
        add_format(subparser, "markdown", "latex", "document")
        subparser.add_argument(
            "--decimals",
            action=argparse.BooleanOptionalAction,
            help="write 19/5 as 3.8 (default: if the input has decimals)",
        )


def run(args: argparse.Namespace) -> int:
    inputs = {
        parameter.name: getattr(args, parameter.name) for parameter in _parameters(args.topic)
    }
    derivation = TOPICS[args.topic](**inputs, lang=args.lang, decimals=args.decimals)
    if args.format == "json":
        print_json(derivation.to_dict())
    elif args.format == "markdown":
        print(derivation.markdown(), end="")
    elif args.format == "text":
        columns = shutil.get_terminal_size().columns if sys.stdout.isatty() else TERMINAL_WIDTH
        print(derivation.text(max(columns, _NARROWEST)))
    else:
        print(derivation.latex(document=args.format == "document"), end="")
    return 0 if derivation.ok and derivation.answered else 1


def _parameters(topic: str) -> list[inspect.Parameter]:
    parameters = inspect.signature(TOPICS[topic]).parameters.values()
    return [parameter for parameter in parameters if parameter.kind is not parameter.VAR_KEYWORD]


def _add_parameter(
    parser: argparse.ArgumentParser, topic: str, parameter: inspect.Parameter
) -> None:
    name, default = parameter.name, parameter.default
    help_text = _HELP.get(f"{topic} {name}", _HELP.get(name, ""))
    if default is parameter.empty:
        parser.add_argument(name, help=help_text)
        return
    if default is not None and default is not False:
        help_text += f" (default: {default})"
    if parameter.kind is not parameter.KEYWORD_ONLY:
        parser.add_argument(name, nargs="?", default=argparse.SUPPRESS, help=help_text)
        help_text = f"another way to give {name}"
    if isinstance(default, bool):
        action = argparse.BooleanOptionalAction
        parser.add_argument(f"--{name}", action=action, default=default, help=help_text)
    else:
        kind = int if parameter.annotation is int else str.lower if name == "metric" else None
        flags = f"--{name}", *_ALIASES.get(name, [])
        parser.add_argument(*flags, type=kind or str, default=default, help=help_text)
