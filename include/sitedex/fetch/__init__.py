"""Stage 2: downloads URLs politely and queues the links that they hold."""
