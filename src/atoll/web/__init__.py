"""The hall in the browser: the HTTP and WebSocket API, and the pages that use it."""
