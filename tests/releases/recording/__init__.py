"""Makes a set: fills a server with data, kills it, and writes down how it goes on."""
