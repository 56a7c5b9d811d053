"""Plays matches, writes them onto the real PDF and photographs them."""
