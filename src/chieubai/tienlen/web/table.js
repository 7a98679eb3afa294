import { open } from "../../web/table/open.js";
import { tienlen } from "./game.js";

open(tienlen);
