"""`python -m lousa` is the `lousa` command."""

from lousa.cli import main

raise SystemExit(main())
