"""This module keeps a match's scores in a file, one a line, so that `arena --resume` can go on from them."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import msgspec
from filelock import FileLock, Timeout
from msgspec import Struct

from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.lab.arena import DealScore


class ResumeHeader(Struct, frozen=True):
    """The first line of a resume file, which says what match it is for."""

    game: str
    a: str
    b: str
    rules: str
    seed: int
    records: bool
    journal: int = 1
    """The format's version."""
    files: dict[str, str] = {}
    """The checksum of each file that a player is made from, by the file's name."""


class ResumeFile:
    """An open resume file, with the scores that were already in it."""

    def __init__(self, path: Path, file: BinaryIO, wanted: ResumeHeader, any_seed: bool) -> None:
        """Reads the file, and drops a last line that was cut short. Raises a Refusal if it is for another match."""
        self._file = file
        file.seek(0)
        *lines, torn = file.read().split(b"\n")
        try:
            self.heading = (
                msgspec.json.decode(lines[0] if lines else torn, type=ResumeHeader) if lines or torn else wanted
            )
            self.scores = [msgspec.json.decode(line, type=DealScore) for line in lines[1:] if line.strip()]
            if [score.number for score in self.scores] != list(range(len(self.scores))):
                raise ValueError("deals are missing or repeated")
        except (msgspec.MsgspecError, ValueError, RecursionError) as error:
            raise Refusal(
                RefusalCode.BAD_JOURNAL, f"{path} is not a match's journal ({error}); it was left as it is"
            ) from None
        if self.heading.records != wanted.records:
            began = "with" if self.heading.records else "without"
            raise Refusal(
                RefusalCode.BAD_JOURNAL, f"the match in {path} began {began} --records, and must go on that way"
            )
        for name, value in msgspec.structs.asdict(wanted).items():
            if name == "files" or (name == "seed" and any_seed):
                continue
            if (found := getattr(self.heading, name)) != value:
                raise Refusal(
                    RefusalCode.BAD_JOURNAL, f"{path} holds another match: its {name} is {found}, not {value}"
                )
        for name, checksum in self.heading.files.items():
            if wanted.files.get(name, checksum) != checksum:
                raise Refusal(
                    RefusalCode.BAD_JOURNAL, f"{name} has changed since the match in {path} began; choose a new file"
                )
        file.truncate(file.tell() - len(torn))
        if not lines:
            self.write(self.heading)

    def write(self, line: Struct) -> None:
        """Appends one line."""
        self._file.write(msgspec.json.encode(line) + b"\n")
        self._file.flush()


@contextmanager
def open_resume_file(path: Path, wanted: ResumeHeader, any_seed: bool) -> Iterator[ResumeFile]:
    """Opens and locks a resume file, making it if need be. With `any_seed`, the file's own seed is accepted."""
    try:
        with path.open("a+b") as file, FileLock(f"{path}.lock", blocking=False):
            yield ResumeFile(path, file, wanted, any_seed)
    except Timeout:
        raise Refusal(RefusalCode.BAD_JOURNAL, f"another match is writing to {path}") from None
