"""One module a question. Each has a pure, seeded `solve(givens)` that returns a `Solution`."""
