"""Advice for a player: hints, their reasons, and reviews of played games."""
