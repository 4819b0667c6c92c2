"""What the command line and the pages read: sites, crawls, documents, lineage, links and topics."""
