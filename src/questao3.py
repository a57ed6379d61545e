"""Carry out and check Question 3."""

import sys

from lousa.cli import main

if __name__ == "__main__":
    sys.exit(main(["course", "q3", *sys.argv[1:]]))
