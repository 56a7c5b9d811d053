"""Rebuilds the shipped networks."""
