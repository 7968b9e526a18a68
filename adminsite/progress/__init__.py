"""How the members of a group are getting on, live and over a term."""
