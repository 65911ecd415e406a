"""Stage 8. Takes one edition's passages. Returns its document, and what an editor should look at."""
