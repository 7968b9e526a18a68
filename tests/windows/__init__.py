"""A host's jobs on Windows' own Python, which `wine.py` sets up. Run `make test-windows`."""
