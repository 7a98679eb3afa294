import { openTable } from "../../web/table/open.js";
import { tusac } from "./game.js";

export const open = () => openTable(tusac);
