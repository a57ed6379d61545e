"""Carry out and check the whole project. The same as `lousa course`."""

import sys

from lousa.cli import main

if __name__ == "__main__":
    sys.exit(main(["course", *sys.argv[1:]]))
