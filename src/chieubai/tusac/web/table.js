import { open } from "../../web/table/open.js";
import { tusac } from "./game.js";

open(tusac);
