from sgb.qa.leaves import texts_of
from tests.pdf.journal import opener, read


def test_a_paragraph_that_the_edition_lacks_or_alters_is_an_error():
    reading = read(opener().line("The toll was paid.").text("First", 20)).reading
    texts = list(texts_of(reading.document))
    for changed in (texts[:-1], [text.replace("First", "Frist") for text in texts]):
        assert [f.severity for f in reading.findings(changed) if f.code == "text-lost"] == ["error"]
