"""Takes a PDF's analysis. Returns what a manifest or a profile should say of it."""
