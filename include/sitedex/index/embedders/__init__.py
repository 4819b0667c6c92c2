"""Turns texts into vectors, with a local model or a service. The embed stage and the client both use these."""
