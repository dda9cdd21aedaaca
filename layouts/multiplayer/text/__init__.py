"""Hands and rounds as people type them, and as bridge programs save them."""
