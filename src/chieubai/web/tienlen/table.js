import { open } from "../table/open.js";
import { tienlen } from "./game.js";

open(tienlen);
