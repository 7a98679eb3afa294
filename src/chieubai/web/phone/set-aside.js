// Backups of what each restore replaced, kept on the device until the player deletes them. Each is known by its time.

import { Database, resultOf } from "../shared/database.js";

const database = new Database("chieubai.set-aside", ["backups"]);

/**
 * @param {Uint8Array} backup
 * @returns {Promise<boolean>} false if storage is full or blocked
 */
export function setAside(backup) {
  return database.transact(async (backups) => Boolean(backups.add(backup, Date.now()))).catch(() => false);
}

/** @returns {Promise<number[]>} the latest first */
export async function allSetAside() {
  return (await database.transact((backups) => resultOf(backups.getAllKeys()))).map(Number).reverse();
}

/** @param {number} at */
export async function readSetAside(at) {
  const backup = await database.transact((backups) => resultOf(backups.get(at)));
  if (!backup) throw new Error("Another tab has deleted it");
  return new Blob([backup], { type: "application/zip" });
}

/** @param {number} at */
export function dropSetAside(at) {
  return database.transact(async (backups) => backups.delete(at));
}
