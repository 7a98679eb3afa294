"""The queries, in SQL that both SQLite and PostgreSQL take. The store runs each call to one in a transaction."""
