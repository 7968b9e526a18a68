"""The admin as a WSGI application, inside the service or in a process of its own."""

import warnings

from django.core.wsgi import get_wsgi_application

from adminsite import installation

installation.prepare()
with warnings.catch_warnings():
    warnings.filterwarnings("ignore", "No directory at")  # WhiteNoise, missing a STATIC_ROOT
    application = get_wsgi_application()
