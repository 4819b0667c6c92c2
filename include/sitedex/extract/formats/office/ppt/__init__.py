"""PowerPoint's binary format, as [MS-PPT] tells. These modules add what office-oxide leaves unread."""
