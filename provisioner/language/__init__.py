"""YAML, templates and filters. Nothing here talks to a host."""
