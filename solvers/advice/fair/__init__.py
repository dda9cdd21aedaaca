"""Hints that use only what a player has seen."""
