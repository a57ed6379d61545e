"""Carry out and check Question 6."""

import sys

from lousa.cli import main

if __name__ == "__main__":
    sys.exit(main(["course", "q6", *sys.argv[1:]]))
