"""The host as tasks see it: read requests, and the changes that can be made."""
