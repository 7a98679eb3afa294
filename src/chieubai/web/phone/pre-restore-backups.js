// Keeps a backup of what each restore replaced, until the player deletes it. Each is identified by its time.

import { Database, resultOf } from "../shared/indexed-db.js";

const database = new Database("chieubai.set-aside", ["backups"]);

/**
 * Stores a backup under the current time.
 * @param {Uint8Array} backup
 * @returns {Promise<boolean>} false if storage is full or blocked
 */
export function savePreRestoreBackup(backup) {
  return database.transact(async (backups) => Boolean(backups.add(backup, Date.now()))).catch(() => false);
}

/**
 * Returns the times of the stored backups.
 * @returns {Promise<number[]>} the latest first
 */
export async function listPreRestoreBackups() {
  return (await database.transact((backups) => resultOf(backups.getAllKeys()))).map(Number).reverse();
}

/**
 * Returns the backup that was stored at this time, as a zip file.
 * @param {number} at
 */
export async function readPreRestoreBackup(at) {
  const backup = await database.transact((backups) => resultOf(backups.get(at)));
  if (!backup) throw new Error("Another tab has deleted it");
  return new Blob([backup], { type: "application/zip" });
}

/**
 * Deletes the backup that was stored at this time.
 * @param {number} at
 */
export function deletePreRestoreBackup(at) {
  return database.transact(async (backups) => backups.delete(at));
}
