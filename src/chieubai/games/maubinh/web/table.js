// Opens Mậu binh's table, in any mode.

import { openTable } from "../../web/table/open-table.js";
import { maubinh } from "./game.js";

export const open = () => openTable(maubinh);
