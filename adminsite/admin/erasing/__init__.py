"""The pages that erase a group."""
