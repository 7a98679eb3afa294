"""HTTP, WebSockets, limits and worker threads."""
