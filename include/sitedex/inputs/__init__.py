"""What the user gives to sitedex: the sites file, environment variables, logins, folders and topics."""
