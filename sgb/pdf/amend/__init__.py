"""Stage 6. Takes one edition's passages and the editors' corrections. Returns the corrected passages."""
