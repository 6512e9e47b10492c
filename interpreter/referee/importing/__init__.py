"""Other people's roll tables into lookups: read a file, work out each table's rows and name, and write them."""
