"""Answers a stream of requests, one on each line."""
