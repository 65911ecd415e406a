"""Stage 5.

Takes the blocks with their roles. Returns `Passage`s: paragraphs, headings and notes, in the order of the
text.
"""
