"""The task types: one in each file, with the helpers that they share."""
