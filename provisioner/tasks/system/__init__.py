"""Tasks that need root."""
