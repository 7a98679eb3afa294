// Opens Sâm lốc's table, in any mode.

import { openTable } from "../../web/table/open-table.js";
import { samloc } from "./game.js";

export const open = () => openTable(samloc);
