// Opens Phỏm's table, in any mode.

import { openTable } from "../../web/table/open-table.js";
import { phom } from "./game.js";

export const open = () => openTable(phom);
