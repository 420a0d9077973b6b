"""torch, toolkits and extensions, with the checks before and after."""
