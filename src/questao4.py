"""Carry out and check Question 4."""

import sys

from lousa.cli import main

if __name__ == "__main__":
    sys.exit(main(["course", "q4", *sys.argv[1:]]))
