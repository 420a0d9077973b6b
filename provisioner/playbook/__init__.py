"""Playbooks and roles: files in, frozen plays out."""
