"""Commands for the course's maintainers. Run each from the top folder: python -m tools.NAME."""
