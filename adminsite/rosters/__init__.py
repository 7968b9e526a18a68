"""Making groups, and filling and changing their lists of members."""
