"""Inventories in Ansible's shapes: files in, frozen hosts out."""
