"""Carry out and check the bonus question."""

import sys

from lousa.cli import main

if __name__ == "__main__":
    sys.exit(main(["course", "bonus", *sys.argv[1:]]))
