"""Other programs' ways to write one puzzle with its rules. `finding` spots them in a line."""
