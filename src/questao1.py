"""Carry out and check Question 1."""

import sys

from lousa.cli import main

if __name__ == "__main__":
    sys.exit(main(["course", "q1", *sys.argv[1:]]))
