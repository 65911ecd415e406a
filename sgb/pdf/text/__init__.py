"""Stage 7. Takes the lines of a passage. Returns its running text, with the line breaks undone."""
