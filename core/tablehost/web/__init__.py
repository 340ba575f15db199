"""The Flask app and its gevent server: pages, the HTTP API and the socket."""
