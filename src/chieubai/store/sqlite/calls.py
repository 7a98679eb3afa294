import sqlite3

from chieubai.store.sql.calls import SqlCalls


class SqliteCalls(SqlCalls):
    _unavailable, _broken = sqlite3.OperationalError, sqlite3.DatabaseError
