from pathlib import Path

from chieubai.store.sqlite.paged import PagedFile


class Shelf:
    """In place of a browser's storage."""

    def __init__(self):
        self.pages, self.fault, self.written = {}, "", 0

    async def load(self, path):
        Path(path).write_bytes(b"".join(page for _, page in sorted(self.pages.items())))  # noqa: ASYNC240
        return ""

    async def keep(self, pages, count):
        if not self.fault:
            self.pages = {number: page for number, page in (self.pages | dict(pages)).items() if number <= count}
            self.written += len(pages)
        return self.fault


class Forgetful(PagedFile):
    """So that only what reached the shelf can be read back."""

    async def run(self, job):
        try:
            return await super().run(job)
        finally:
            self.close()
