"""Carry out and check Question 5."""

import sys

from lousa.cli import main

if __name__ == "__main__":
    sys.exit(main(["course", "q5", *sys.argv[1:]]))
