"""Ended matches and their standings."""
