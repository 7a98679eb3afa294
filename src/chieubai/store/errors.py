"""The errors that a store raises, besides refusals."""

import logging
from typing import NamedTuple

from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.store.models import PeerServer

log = logging.getLogger(__name__)


class StoreError(Exception):
    """A database or a backup can't be used. The message says what to do."""


class StaleTable(Exception):
    """The table has been changed from elsewhere, or has another owner now. The copy in memory must be dropped."""


class OwnedElsewhere(Exception):
    """Another living server is running the table."""

    def __init__(self, owner: PeerServer) -> None:
        self.owner = owner


class DriverErrors(NamedTuple):
    """A database driver's exception classes, sorted by what the store reports them as."""

    unavailable: type[Exception]
    """The database is down or full, which may pass."""
    bad_query: tuple[type[Exception], ...]
    """The query was at fault, which says nothing about the data."""
    damaged: type[Exception]
    """Any other error of the database's."""


def damaged(error: Exception) -> Refusal:
    """Logs why saved data can't be read, and returns the refusal to raise."""
    log.error("Saved data is damaged (%r). It was left as it is: restore the database from a backup.", error)
    return Refusal(RefusalCode.DAMAGED, "what was saved for this is damaged")
