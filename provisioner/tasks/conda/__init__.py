"""conda and its environments."""
