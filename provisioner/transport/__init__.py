"""Ways to start the agent on a host and exchange frames with it."""
