"""Stress tests that a host starts from the admin."""
