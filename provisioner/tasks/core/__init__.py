"""Commands, variables, includes, pip and git."""
