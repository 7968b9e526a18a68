"""The Django project: the admin, the management commands, and the database behind the service.

It is built in layers, and each imports only from those below it. From the bottom, they are
`config`, `common`, one Django app for each subject, and then the two users of the apps: `admin`,
the pages that hosts see, and `adapter`, the store that the service is given. The modules beside
this one are the entry points. `.importlinter` lists the order.
"""
