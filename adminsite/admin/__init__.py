"""The pages of the Django admin, with a module or package for each subject.

They lie above the apps and not inside them, because one page joins several subjects: a room's page
shows its players, its last match and its tournaments. `apps` registers the pages with the site when
Django starts. Their templates and scripts are in `adminsite/templates` and `adminsite/static`. A
page never touches a live room. It reads the journal, and sends the service commands through the
database.
"""
