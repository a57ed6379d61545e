"""The `lousa` command. Each subcommand is a module with `configure(parser)` and `run(args)`."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from lousa import __version__
from lousa.errors import InputError, MissingExtraError
from lousa.text import Message, Phrase, say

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

_FILE_FAULTS = {
    FileNotFoundError: Phrase(
        "{path}: there is no such file or folder", "{path}: arquivo ou pasta não encontrado"
    ),
    IsADirectoryError: Phrase(
        "{path} is a folder, not a file", "{path} é uma pasta, não um arquivo"
    ),
    FileExistsError: Phrase("{path} is a file, not a folder", "{path} é um arquivo, não uma pasta"),
    PermissionError: Phrase(
        "{path}: permission denied. Is it open in another program?",
        "{path}: permissão negada. Ele está aberto em outro programa?",
    ),
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """One line, like every other refusal."""
        sys.exit(_refuse(f"{message}; see {self.prog} --help"))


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
        return _refuse(say(error.args[0], args.lang))
    except OSError as error:
        return _refuse(say(_file_fault(error), args.lang))
    except KeyboardInterrupt:
        return INTERRUPTED
    return status


def _parse(words: list[str]) -> argparse.Namespace:
    parser = _Parser(
        prog="lousa", description="Linear algebra and optimisation that shows its work."
    )
    parser.set_defaults(lang="en")
    parser.add_argument("--version", action="version", version=f"lousa {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        description = f"{summary[0].upper()}{summary[1:]}."
        subparser = commands.add_parser(name, help=summary, description=description)
        if words[:1] == [name]:  # Only the chosen command pays for its imports.
            command = import_module(f"lousa.cli.{name}")
            command.configure(subparser)
            subparser.set_defaults(run=command.run)
    args, extra = parser.parse_known_args(words or ["--help"])
    if extra:
        is_option = extra[0].startswith("--")
        hint = "" if is_option else ". Put quotes around a value that has spaces"
        found = extra[0] if is_option else " ".join(word.strip() for word in extra)
        commands.choices.get(words[0], parser).error(f'did not expect "{found}"{hint}')
    return args


def _as_value(word: str) -> str:
    """Options are all long, so `-1.2,1` or `-x^2` is a value; a space tells argparse so."""
    looks_like_option = len(word) > 1 and word[0] == "-" and word[1] != "-" and word != "-h"
    return f" {word}" if looks_like_option else word


def _file_fault(error: OSError) -> Message | str:
    if not error.filename:
        return str(error)
    phrase = _FILE_FAULTS.get(type(error))
    return phrase(path=str(error.filename)) if phrase else f"{error.filename}: {error.strerror}"


def _refuse(reason: str) -> int:
    print(f"lousa: {reason}", file=sys.stderr)
    return BAD_INPUT
