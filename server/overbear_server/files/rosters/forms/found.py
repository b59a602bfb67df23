"""What the reader of a form gives back."""

from dataclasses import dataclass, field

from overbear_server.files.rosters.entries import Entry


@dataclass(slots=True)
class Found:
    entries: list[Entry] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)
    """The headings of the columns left out."""
    notes: list[str] = field(default_factory=list)

    def __add__(self, other: "Found") -> "Found":
        return Found(self.entries + other.entries, self.ignored + other.ignored, self.notes + other.notes)
