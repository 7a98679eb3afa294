import { open } from "../table/open.js";
import { tusac } from "./game.js";

open(tusac);
