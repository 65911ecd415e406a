"""The thresholds that several stages share, each with its unit.

One that serves a single rule stands by it.
"""

# As a share of a size. Justification scales type a little from line to line.
SAME_SIZE = 0.04
# As multiples of another size.
SMALLER = 0.955
LARGER = 1.06
MUCH_LARGER = 1.25

# In ems. Baselines that are closer are one row, and edges that are closer are aligned.
SAME_ROW = 0.5
ALIGNED = 0.3
# In ems above the baseline: the middle of a small letter.
MIDDLE = 0.3
# In ems. Text that is set in further is running round a picture.
SMALLEST_INDENT = 0.45
LARGEST_INDENT = 4.6
# In ems from baseline to baseline: the next line of a paragraph, and the same in a typescript.
NEXT_LINE = 1.8
WIDEST_LEADING = 2.8
# In ems. A line that ends so far from the margin is short.
SHORT_LINE = 2

# In leadings. A gap that is wider holds a picture or a box, and the paragraph may go on below it.
SMALLEST_GAP = 1.14
WIDEST_GAP = 3.3

# In letters. A longer line is no label, and seldom a cell.
LONG_LINE = 35
# In letters. A line of running text is longer, even in a narrow column.
PROSE_LINE = 20

# In letters. The name of a section, such as "List of abbreviations", is shorter.
LONGEST_NAME = 60
# In lines. What is shorter may as well be a heading or a caption.
SHORTEST_PARAGRAPH = 4
# In ems: the usual step from line to line at most, and how far a rule lies from a baseline to be no
# underlining.
TIGHT_LINE, UNDERLINING = 1.6, 0.4
# In lines: so many show the habits of a text.
SAMPLE_LINES = 120
# In letters: the longest number or sign before an item or a note.
LONGEST_NUMBER = 6

# In points. A thinner path is a rule.
THICKEST_RULE = 2.5

# As a share. What holds for so many of its kind is the rule, and the rest are exceptions.
MOST = 0.7


def same_size(one: float, other: float) -> bool:
    return abs(one - other) < SAME_SIZE * other
