"""Text handling that several stages share: what a word is, decoding, fingerprints and highlighted code."""
