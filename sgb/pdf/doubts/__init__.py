"""Stage 9. Takes an edition as it was read. Returns what an editor should look at."""
