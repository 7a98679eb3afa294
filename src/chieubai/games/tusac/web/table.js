// Opens Tứ Sắc's table, in any mode.

import { openTable } from "../../web/table/open-table.js";
import { tusac } from "./game.js";

export const open = () => openTable(tusac);
