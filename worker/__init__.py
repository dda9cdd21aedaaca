"""Runs verbs in other processes."""
