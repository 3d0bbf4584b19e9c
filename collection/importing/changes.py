"""Comparing one reading with what is stored, and staging the difference."""

from collections.abc import Iterator

from collection.errors import Refused
from collection.importing.bulk import KEYS_A_QUERY
from collection.importing.cleaning import CleanPhoto, checked, clean_photos
from collection.importing.identity import check_same_collection, free_name, has_vanished, identify, survey
from collection.importing.report import Report
from collection.importing.staging import DryStage
from collection.models import Source
from collection.progress import Progress
from collection.records import is_address
from collection.sources import limits
from collection.sources.options import ImportOptions
from collection.sources.reading import Kind, Reading, Scan, ScannedFile
from collection.text import tidy


def _visits(reading: Reading, source: Source, stated: bool) -> bool:
    """Tell whether a table, such as an edited export, updates a source whose home is elsewhere."""
    if reading.kind != Kind.TABLE or source.kind == Kind.SAMPLE:
        return False
    if source.kind != Kind.TABLE or not reading.location:
        return True
    return stated and source.location != reading.location and not has_vanished(source)


class _Target:
    """A source that is being written: the photos that it had, and those that have come so far."""

    def __init__(self, source: Source, reading: Reading, stated: bool) -> None:
        self.source = source
        self.seen: dict[str, int] = {}
        self.stored: dict[str, tuple[int, int, str]] = {}
        self.first_updates: dict[int, CleanPhoto] = {}  # by the row that each replaces
        self.allowed_paths: set[str] | None = None
        if source.pk is not None:
            rows = source.photos.filter(retired=None).values_list("key", "pk", "digest", "stamp")
            self.stored = {row[0]: row[1:] for row in rows.iterator(10_000)}
        if self.stored and _visits(reading, source, stated):
            # It may keep the source's pictures, but open no other files of that folder.
            if source.folder != reading.folder or not source.folder:
                self.allowed_paths = set(source.photos.filter(retired=None).values_list("image", flat=True))
            return
        if self.stored and source.kind == Kind.UPLOADS != reading.kind:
            raise Refused(f"The source {source.name!r} holds the uploaded pictures. Choose another with --source.")
        source.kind, source.notice = reading.kind, reading.notice
        source.location, source.folder = reading.location, reading.folder
        if not reading.folder and reading.kind != Kind.UPLOADS:
            self.allowed_paths = set()

    def scanned(self) -> dict[str, ScannedFile]:
        if self.source.pk is None:
            return {}
        rows = self.source.photos.filter(retired=None).values_list("image", "key", "stamp", "fingerprint")
        return {row[0]: ScannedFile(*row[1:]) for row in rows.iterator(10_000)}


class Changes:
    def __init__(self, reading: Reading, options: ImportOptions, stage: DryStage, progress: Progress) -> None:
        self.reading, self.options, self.stage, self.progress = reading, options, stage, progress
        self.named = checked(tidy(options.source), "--source", limits.NAME_LENGTH)
        self.scan = Scan(progress, lambda: self._target("").scanned())
        self.report = Report(reading.label, options.dry_run, skips=self.scan.skipped, warnings=self.scan.warnings)
        self.targets: dict[str, _Target] = {}  # by the name that records state
        self.identified: dict[str, Source] | None = None

    def stage_all(self) -> Report:
        for photo in self._photos(self.scan):
            self._stage(self.targets.get(photo.source) or self._target(photo.source), photo)
        report = self.report
        report.how, report.unchanged = self.reading.how, report.unchanged + len(self.scan.unchanged)
        if not (report.added or report.updated or report.unchanged):
            reasons = "".join(f" Skipped ({found.count:,}): {reason}." for reason, found in report.skips.items())
            raise Refused(f"{self.reading.label}: there are no photos to import.{reasons}")
        for target in dict.fromkeys(self.targets.values()):
            if report.updated > report.unchanged and not self.named:
                check_same_collection(self.reading, target.source, target.first_updates)
            self._settle_absent(target)
            report.sources.append(target.source.name)
            self.stage.describe(target.source)
        self.stage.flush()
        return report

    def _settle_absent(self, target: _Target) -> None:
        scan, report = self.scan, self.report
        if scan.incomplete:
            report.notes += ["Nothing was pruned, as the source was not listed in full."] * self.options.prune
            return
        absent = target.stored.keys() - target.seen.keys() - scan.unchanged - scan.unreadable
        removed = absent if self.options.prune else absent & scan.overwritten
        self.stage.retire(sorted(target.stored[photo_id][0] for photo_id in removed))
        report.removed += len(removed)
        report.gone += len(absent) - len(removed)

    def _photos(self, scan: Scan) -> Iterator[CleanPhoto]:
        return clean_photos(self.reading, scan, self.options.min_tags)

    def _stage(self, target: _Target, photo: CleanPhoto) -> None:
        if photo.id in target.seen:
            return self._skip_repeat(photo, target.seen[photo.id] == photo.digest)
        target.seen[photo.id] = photo.digest
        paths = target.allowed_paths
        if paths is not None and photo.image and not is_address(photo.image) and photo.image not in paths:
            self.scan.warnings.add("picture left out: its file did not come with the table", photo.id)
            photo = photo._replace(image="")
        stored = target.stored.get(photo.id)
        if stored is None:
            self.report.added += 1
            self.stage.add(target.source, photo)
        elif stored[1] != photo.digest:
            self.report.updated += 1
            if len(target.first_updates) < KEYS_A_QUERY:
                target.first_updates[stored[0]] = photo
            self.stage.retire(stored[:1])
            self.stage.add(target.source, photo)
        else:
            self.report.unchanged += 1
            if photo.stamp and photo.stamp != stored[2]:
                self.stage.restamp(stored[0], photo)
        return None

    def _skip_repeat(self, photo: CleanPhoto, equal: bool) -> None:
        place = self.reading.place(photo.line, photo.id)
        if not equal and not self.reading.forgiving:
            raise Refused(
                f"{self.reading.label}, {place}: the id {photo.id!r} was already used for other facts. Name a column "
                "of unique ids with --id-column, or join the rows of one id with --layout taggings."
            )
        self.scan.skipped.add("repeats an earlier photo", place)

    def _target(self, stated: str) -> _Target:
        if stated not in self.targets:
            if len(self.targets) >= limits.SOURCES_A_FILE:
                raise Refused(
                    f"{self.reading.label}: it names more than {limits.SOURCES_A_FILE} sources. "
                    "Put all its photos into one with --source NAME."
                )
            source = self._source(stated)
            twin = next((target for target in self.targets.values() if target.source.name == source.name), None)
            self.targets[stated] = twin or _Target(source, self.reading, bool(stated) and not self.named)
        return self.targets[stated]

    def _source(self, stated: str) -> Source:
        sources = list(Source.objects.order_by("-pk"))
        name = self.named or stated
        real = [source for source in sources if source.kind != Kind.SAMPLE]
        here = [source for source in real if self.reading.location and source.location == self.reading.location]
        if not self.named:
            for source in here:
                if source.name == stated or (not stated and (len(here) == 1 or source.name == self.reading.name)):
                    return source
            mine = [target.source for target in self.targets.values()]
            if rivals := [source for source in real if source not in mine]:
                if self.identified is None:
                    self.identified = self._identify_all(rivals)
                name = self.identified[stated].name if stated in self.identified else name
        name = name or free_name(self.reading.name)
        return next((source for source in sources if source.name == name), Source(name=name))

    def _identify_all(self, rivals: list[Source]) -> dict[str, Source]:
        surveys = survey(self._photos(Scan(self.progress)))
        # Sources that one file lists side by side are known to be different ones.
        return {
            stated: identify(
                self.reading,
                stated,
                incoming,
                [source for source in rivals if source.name == stated or source.name not in surveys],
                self.report.notes,
            )
            for stated, incoming in list(surveys.items())[: limits.SOURCES_A_FILE]
        }
