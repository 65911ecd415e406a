"""Lines to build pages from. In the body's type, a full line reaches the margin at about 400."""

from sgb.pdf.styles.profile import Profile, Style
from tests.pdf.sheets import Type

FULL = "Der Rat der Stadt liess im Sommer die alte Mauer am Fluss und die "
FULL_END = "Der Rat der Stadt liess im Sommer die alte Mauer am Fluss prüfen. "
PARAGRAPH = (FULL, FULL.lower(), FULL.lower(), "Brücke prüfen.")
TEXT = "".join(PARAGRAPH)
BOX = (
    "Die Fähre trug jeden Tag viele Leute und ",
    "Waren über den Fluss, und der Zoll dafür ",
    "ging an die Stadt.",
)
BOX_TEXT = "".join(BOX)

SERIF, SERIF_BOLD, SERIF_SMALL = (
    Type("Serif-Regular", 10.4, 16),
    Type("Serif-Bold", 10.4, 16),
    Type("Serif-Regular", 8, 11),
)
SERIF_LARGE = Type("Serif-Bold", 14, 18)
# Another press's type system, with pictures and tables kept.
PLAIN = Profile(
    styles=(
        Style(role="heading", font="Serif-Bold", size="14"),
        Style(role="subheading", font="Serif-Bold", size="10.4"),
        Style(role="body", font="Serif-*", size="10.4"),
        Style(role="quote", font="Serif-*", size="9.4"),
        Style(role="note", font="Serif-*", size="8"),
        Style(role="caption", font="Serif-*", size="7"),
    )
)
