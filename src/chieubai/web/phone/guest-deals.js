// Queues the deals that were played as a guest, until Python is running and can add them to Past deals.

import { Database, resultOf } from "../shared/indexed-db.js";

const MAX_TOKEN_LENGTH = 10_000;
const MAX_QUEUED = 5000;
/** Python refuses a deal with one of these if the host's record is bad. After any other, the deal stays queued. */
const BAD_DEAL = ["bad_link", "bad_message", "no_seat", "too_long"];

const database = new Database("chieubai guest deals", ["deals"]);

/**
 * Queues a finished deal. Doing that again changes nothing.
 * @param {string} token its record, packed as it is in a link
 * @param {number} seat
 */
export function queueGuestDeal(token, seat) {
  if (typeof token !== "string" || token.length > MAX_TOKEN_LENGTH) return;
  const deal = { token, seat: Number(seat), at: Math.floor(Date.now() / 1000) };
  const queue = async (/** @type {IDBObjectStore} */ deals) => {
    const [same, all] = await Promise.all([resultOf(deals.count(token)), resultOf(deals.count())]);
    if (!same && all < MAX_QUEUED) deals.put(deal, token);
  };
  database.transact(queue).catch(() => {}); // with storage off or full, there is still the result's Review link
}

/**
 * Hands each queued deal to Python, oldest first, and forgets those that it has taken.
 * @param {(deal: string) => Promise<{code?: string}>} add takes a deal's JSON
 */
export async function saveGuestDeals(add) {
  const queued = await database.transact((deals) => resultOf(deals.getAll())).catch(() => []);
  for (const deal of queued.sort((a, b) => a.at - b.at)) {
    const { code } = await add(JSON.stringify(deal));
    if (!code || BAD_DEAL.includes(code))
      await database.transact(async (deals) => deals.delete(deal.token)).catch(() => {});
  }
}
