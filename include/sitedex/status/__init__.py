"""What the command line and the pages read: crawls, lineage, links and topics."""
