import sqlite3

from chieubai.store.sql.calls import SqlCalls


class SqliteCalls(SqlCalls):
    _unavailable, _broken = sqlite3.OperationalError, sqlite3.DatabaseError
    _rejected = sqlite3.IntegrityError, sqlite3.DataError, sqlite3.ProgrammingError
