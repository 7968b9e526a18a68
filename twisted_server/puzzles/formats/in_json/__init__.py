"""JSON, read as a `stream` and searched at every depth for grids and codes."""
