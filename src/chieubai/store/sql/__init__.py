"""The queries, in SQL that both SQLite and PostgreSQL take. Each function runs in one transaction."""
