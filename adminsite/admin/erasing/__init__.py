"""The page that erases a group."""

from adminsite.admin.erasing.page import erase
from adminsite.admin.site import site

site.add_page("groups/group/<int:group_id>/erase/", erase, "erase_group")
