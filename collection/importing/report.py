"""What an import did, as data and in words."""

from dataclasses import dataclass, field

from collection.sources.reading import Remarks


@dataclass
class Report:
    label: str
    dry_run: bool = False
    sources: list[str] = field(default_factory=list)
    how: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    removed: int = 0
    gone: int = 0  # no longer in the source, but kept
    skips: Remarks = field(default_factory=Remarks)
    warnings: Remarks = field(default_factory=Remarks)

    @property
    def skipped(self) -> int:
        return sum(remark.count for remark in self.skips.values())

    @property
    def summary(self) -> str:
        counts = {"added": self.added, "updated": self.updated, "unchanged": self.unchanged, "skipped": self.skipped}
        if self.removed:
            counts["removed"] = self.removed
        text = ", ".join(f"{count:,} {word}" for word, count in counts.items())
        return f"{', '.join(self.sources) or self.label}: {text}."

    def lines(self, examples: int = 10) -> list[str]:
        """Say how the source was read, what was odd about it, and last the counts."""
        lines = [f"{self.label}:", *(f"  {sentence}" for sentence in self.how)] if self.how else []
        lines += self.notes
        for heading, remarks in (("Warning", self.warnings), ("Skipped", self.skips)):
            for reason, remark in remarks.items():
                shown = remark.examples[:examples]
                more = f" and {remark.count - len(shown):,} more" if remark.count > len(shown) else ""
                lines.append(f"{heading} ({remark.count:,}), {reason}: {', '.join(shown)}{more}")
        if self.gone:
            lines.append(f"No longer in the source, but kept: {self.gone:,}. --prune deletes such photos.")
        if self.dry_run:
            lines.append("This was a dry run, and nothing was changed. The import would give:")
        return [*lines, self.summary]
