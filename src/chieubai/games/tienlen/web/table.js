// Opens Tiến lên's table, in any mode.

import { openTable } from "../../web/table/open-table.js";
import { tienlen } from "./game.js";

export const open = () => openTable(tienlen);
