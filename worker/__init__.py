"""Answers requests in the background for the service, and in bulk for `--batch`."""
