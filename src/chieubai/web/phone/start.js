// Starts the app for phones: it puts Python in the server's place, and then the router opens the screen as usual.

import { guestTables } from "../relay/known-tables.js";
import { backend } from "../shared/backend.js";
import { lastTables } from "./last-table-state.js";
import { ask } from "./python-client.js";
import { PythonConnection } from "./python-connection.js";
import { homeNote } from "./status-banner.js";
import "./updates.js";
import "../shared/router.js";

backend.files.push("phone/phrases.json");
Object.assign(backend, { ask, lastTables, guestTables, homeNote });
backend.connect = (path, receive, lost) => new PythonConnection(path, receive, lost);
