"""The builder's half of each recipe's hook: a module whose HOOK extends `BuildRecipe`."""
