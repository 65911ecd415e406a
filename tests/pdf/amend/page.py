"""The page that most tests of corrections change."""

from tests.pdf.prose import PARAGRAPH
from tests.pdf.sheets import CAPTION, SMALL, Sheet, read

START = "".join(PARAGRAPH[:3])


def sheet():
    made = Sheet().flow(
        *PARAGRAPH[:3],
        "Im *alten* Jahrhun¬",
        "dert, um 1300, fiel sie.^1^ Dann kam die Flut.",
        ">Ein Nachsatz folgt.",
    )
    made.gap().put("3 Die Brücke.", type=CAPTION)
    return made.gap().put("#1#Alpha 1999.", type=SMALL).put("Beta 2001.", x=66, type=SMALL)


def corrected(*earlier, **correction):
    return read(sheet(), corrections=[*earlier, correction])


def fix(text, action, **keys):
    return {"text": text, "action": action, **keys}
