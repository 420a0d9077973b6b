"""Solving what an environment must hold, and writing it there."""
