"""Other people's roll tables into lookups: read a file, settle each table's rows and name, and write them."""
