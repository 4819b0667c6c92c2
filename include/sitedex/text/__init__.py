"""Text handling that several stages share: decoding, fingerprints and highlighted code."""
