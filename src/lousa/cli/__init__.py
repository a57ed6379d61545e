"""The `lousa` command. Each subcommand is a module with `configure(parser)` and `run(args)`."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from lousa import __version__
from lousa.errors import InputError, MissingExtraError
from lousa.text import say

COMMANDS = {
    "course": "carry out and check the course's final project",
    "explain": "solve a matrix problem exactly, step by step",
    "variant": "write a fresh assignment with its answer key",
    "minimize": "minimise a formula, compare methods and say why a run failed",
    "fit": "fit a model to a CSV or xlsx table, and predict with it",
    "table": "show how a CSV or xlsx table is read",
}
BAD_INPUT = 2
INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command. The exit status is 0 (done), 1 (no answer, or a failed check) or 2."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")  # A Windows pipe has no λ or √ by default.
    args = _parse([_as_value(word) for word in (sys.argv[1:] if argv is None else argv)])
    try:
        status: int = args.run(args)
        sys.stdout.flush()
    except BrokenPipeError:  # The reader, such as `head`, has seen enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (InputError, MissingExtraError) as error:
        return _refuse(say(error.args[0], getattr(args, "lang", "en")))
    except OSError as error:
        return _refuse(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except KeyboardInterrupt:
        return INTERRUPTED
    return status


def _parse(words: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="lousa", description="Linear algebra and optimisation that shows its work."
    )
    parser.add_argument("--version", action="version", version=f"lousa {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        subparser = commands.add_parser(name, help=summary, description=summary.capitalize())
        if words[:1] == [name]:  # Only the chosen command pays for its imports.
            command = import_module(f"lousa.cli.{name}")
            command.configure(subparser)
            subparser.set_defaults(run=command.run)
    return parser.parse_args(words)


def _as_value(word: str) -> str:
    """Options are all long, so `-1.2,1` or `-x^2` is a value; a space tells argparse so."""
    looks_like_option = len(word) > 1 and word[0] == "-" and word[1] != "-" and word != "-h"
    return f" {word}" if looks_like_option else word


def _refuse(reason: str) -> int:
    print(f"lousa: {reason}", file=sys.stderr)
    return BAD_INPUT
