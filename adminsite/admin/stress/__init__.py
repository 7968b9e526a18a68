"""The pages about stress tests: the form that starts one, and its report.

The test runs in another process, and the report follows its row.
"""

from adminsite.admin.stress import stress_tests

__all__ = ["stress_tests"]
