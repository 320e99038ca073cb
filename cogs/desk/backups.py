"""Putting the campaign back as it was, from a file."""

from cogs.desk.files.pages import EXPORT, UPLOAD
from cogs.ui.pages import DeskPage, Link, Screen, ToCog, View


class Backups(DeskPage, frozen=True, tag="d.backups"):
    """Says what restoring does, before it asks for the file."""

    def open(self, view: View) -> Screen:
        return Screen(
            "Restore a backup",
            lines=["A backup puts the whole campaign back as it was when you downloaded it."],
            working=["First you see what the file holds, and get a backup of things as they are."],
            links=[
                Link("Upload a backup", ToCog(UPLOAD), "primary"),
                Link("Download a backup", ToCog(EXPORT, ["backup"])),
            ],
        )
