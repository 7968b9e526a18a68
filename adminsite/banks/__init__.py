"""Puzzle banks: importing, generating, exporting and drawing."""
