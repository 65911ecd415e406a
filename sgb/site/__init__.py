"""The site around the editions: its indexes, its search and a local server."""
