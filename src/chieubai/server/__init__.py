"""Serves the product over HTTP and WebSockets, with rate limits and a worker process."""
