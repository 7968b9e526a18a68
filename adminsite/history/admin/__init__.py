from adminsite.history.admin import matches

__all__ = ["matches"]
