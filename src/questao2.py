"""Carry out and check Question 2."""

import sys

from lousa.cli import main

if __name__ == "__main__":
    sys.exit(main(["course", "q2", *sys.argv[1:]]))
