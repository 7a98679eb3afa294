"""HTTP, WebSocket messages and limits."""
