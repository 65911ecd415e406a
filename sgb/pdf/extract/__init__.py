"""Stage 1. Takes a PDF file. Returns `Printed`: what its pages show, with no interpretation."""
