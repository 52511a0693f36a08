"""Pictures that follow their controls. Each chapter's explorers have a module of their own."""

from helpers.explorers.explorer import Explorer, Update, checkbox, notches, slider

__all__ = ["Explorer", "Update", "checkbox", "notches", "slider"]
