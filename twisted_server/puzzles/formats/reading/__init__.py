"""What all readers share: text, cells, rules by name and as data, and their `readings`."""
