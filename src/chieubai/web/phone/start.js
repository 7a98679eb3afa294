// The app's first script: it puts Python in the server's place, and then opens the screen as usual.

import { host } from "../shared/host.js";
import { Line } from "./line.js";
import { homeNote } from "./notice.js";
import { ask } from "./python.js";
import { lastTables } from "./remembered.js";
import "./updates.js";
import "../shared/router.js";

host.files.push("phone/phrases.json");
Object.assign(host, { ask, lastTables, homeNote });
host.connect = (path, receive, lost) => new Line(path, receive, lost);
