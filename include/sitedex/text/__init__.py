"""Text handling that several stages share: decoding, and highlighted code."""
