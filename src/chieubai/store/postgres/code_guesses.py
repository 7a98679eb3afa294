"""Limits how many wrong table codes an address may try, whichever servers it asks.

A row says when all of an address's wrong guesses will have been forgiven.
"""

from chieubai.store.sql.db import Db


def may_guess(db: Db, address: str, wrong: bool, burst: int, every_s: int) -> bool:
    """Says whether the address has a guess at a code left. A wrong guess uses one up."""
    spend = """
        INSERT INTO guesses VALUES (:address, now() + :cost * interval '1 s')
        ON CONFLICT (address) DO UPDATE SET forgiven_at = greatest(guesses.forgiven_at, now()) + :cost * interval '1 s'
        WHERE guesses.forgiven_at <= now() + :credit * interval '1 s'"""
    values = {"address": address, "cost": every_s * wrong, "credit": every_s * (burst - 1)}
    return bool(db.execute(spend, values).rowcount)


def delete_expired(db: Db) -> None:
    """Deletes the rows of addresses whose wrong guesses have all been forgiven."""
    forgiven = "SELECT address FROM guesses WHERE forgiven_at < now() FOR UPDATE SKIP LOCKED"
    db.execute(f"DELETE FROM guesses WHERE address IN ({forgiven})")
