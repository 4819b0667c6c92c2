"""Which formats sitedex reads, and which of them a body is in."""
