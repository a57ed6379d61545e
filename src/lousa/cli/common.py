"""Options and output that the commands share."""

import argparse
import json
import math
from collections.abc import Mapping

import numpy as np

from lousa.text import LANGUAGES


def add_format(parser: argparse.ArgumentParser, *others: str) -> None:
    parser.add_argument(
        "--format",
        choices=["text", *others, "json"],
        default="text",
        help="form of the output (default: text)",
    )


def add_language(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--lang", choices=LANGUAGES, default="en", help="language of the output (default: en)"
    )


def print_json(value: object) -> None:
    """Print strict JSON: arrays become lists, and a number that is not finite becomes null."""
    print(json.dumps(_plain(value), ensure_ascii=False, allow_nan=False))


def _plain(value: object) -> object:
    if isinstance(value, np.ndarray | np.generic):
        return _plain(value.tolist())
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
