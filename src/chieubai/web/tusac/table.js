import { openTable } from "../table/table.js";
import { tusac } from "./game.js";

openTable(tusac);
