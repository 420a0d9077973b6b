"""Events in; a live view, a plain log or JSON Lines out."""
