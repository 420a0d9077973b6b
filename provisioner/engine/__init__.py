"""Runs plays, a thread for each host. It alone knows of check mode, includes and handlers."""
