"""What stands in for the server inside a browser. `web/phone/worker.js` starts it; `site/` packs it."""
