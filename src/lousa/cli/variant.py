"""`lousa variant`: write a fresh assignment with its answer key."""

import argparse
from pathlib import Path

from lousa.course.variant import write_variant


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seed", type=int, required=True, metavar="N", help="which variant")
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="folder to write")
    parser.set_defaults(lang="pt")


def run(args: argparse.Namespace) -> int:
    givens, statement, key = write_variant(args.seed, args.out)
    print(f"Dados:     {givens}\nEnunciado: {statement}\nGabarito:  {key}\n")
    print(f"Para gerar o PDF do gabarito: quarto render {key}")
    print(f"Para conferir e desenhar tudo: lousa course --data {givens}")
    return 0
