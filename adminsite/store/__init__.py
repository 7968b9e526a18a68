"""The journal and the rest of what the service reads and writes."""
