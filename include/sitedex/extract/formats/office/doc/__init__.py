"""Word's binary format, as [MS-DOC] tells. office-oxide reads a file once these modules have rewritten it."""
