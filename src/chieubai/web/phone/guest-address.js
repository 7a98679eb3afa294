// Recognises the addresses at which the app is a guest of another phone. A guest needs no Python.

import { pathOf } from "../shared/navigation.js";

/** Returns whether the address is of a table on another phone. A host's own table has a code of digits. */
export function isGuestAddress() {
  return pathOf() === "/join" || (pathOf().endsWith("/table") && !/^#\d{9}$/.test(location.hash));
}
