"""Django's settings for tests in this process. They never touch the user's data folder."""

import atexit
import shutil
import tempfile
from pathlib import Path

from adminsite.settings import *  # noqa: F403

DATA_FOLDER = Path(tempfile.mkdtemp(prefix="ninefold-tests-"))
atexit.register(shutil.rmtree, DATA_FOLDER, ignore_errors=True)
SECRET_KEY = "only for tests"
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
