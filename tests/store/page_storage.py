"""A browser's storage, imitated in memory."""

from pathlib import Path

from chieubai.store.sqlite.browser_store import PagedFile


class MemoryPageStorage:
    """A `PageStorage` in memory. While `refusal_code` is set, it refuses every write."""

    def __init__(self):
        self.pages, self.refusal_code, self.written = {}, "", 0

    async def load(self, path):
        Path(path).write_bytes(b"".join(page for _, page in sorted(self.pages.items())))  # noqa: ASYNC240
        return ""

    async def keep(self, pages, count):
        if not self.refusal_code:
            self.pages = {number: page for number, page in (self.pages | dict(pages)).items() if number <= count}
            self.written += len(pages)
        return self.refusal_code


class ReloadingFile(PagedFile):
    """Closes after each job, so that only what reached the storage can be read back."""

    async def run(self, job):
        try:
            return await super().run(job)
        finally:
            self.close()
