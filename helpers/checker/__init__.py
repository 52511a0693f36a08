"""The checker: it runs an answer, and names the mistake. The exercises are in `exercises`."""
