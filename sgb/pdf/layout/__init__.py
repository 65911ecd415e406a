"""Stage 3.

Takes the pages and the body's style. Returns a `Sheet` of blocks for each page. It knows no roles.
"""
