"""Stage 4. Takes `Sheet`s. Returns each block in reading order, with its role and the evidence for it.

Each file here knows the signs of one kind of role, and adds them to the blocks that show them.
`verdict.decide` sums them up, and nothing else gives a role.
"""
