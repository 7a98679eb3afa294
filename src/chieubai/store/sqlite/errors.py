"""Says what each of sqlite3's exceptions means, for the stores of both a server and a phone."""

import sqlite3

from chieubai.store.errors import DriverErrors

SQLITE_ERRORS = DriverErrors(
    unavailable=sqlite3.OperationalError,
    bad_query=(sqlite3.IntegrityError, sqlite3.DataError, sqlite3.ProgrammingError),
    damaged=sqlite3.DatabaseError,
)
