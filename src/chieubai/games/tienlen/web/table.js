import { openTable } from "../../web/table/open.js";
import { tienlen } from "./game.js";

export const open = () => openTable(tienlen);
