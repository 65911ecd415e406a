"""The PDF reader. Each folder is a stage, which takes the result of the one before and returns its own.

For the whole file, in `analysis`: extract, styles, layout, classify, structure.
For each edition, in `reader`: amend, text, assemble, doubts.
"""
