import { openTable } from "../../web/table/open-table.js";
import { tienlen } from "./game.js";

export const open = () => openTable(tienlen);
