"""How this installation is set up.

`environment` reads and checks the operator's variables, `databases` turns them into Django's
settings for SQLite or PostgreSQL, `intactness` refuses one that has lost its data, and `bootstrap`
prepares the data folder and the schema. `public_address` knows where links lead. Nothing here
imports a model, so all of it can be imported before Django has been set up.
"""
