from pathlib import Path

from tests.build.running import run

VOLUMES = Path(__file__).parents[2] / "volumes"


def test_fit_tells_of_types_and_roles_and_quotes_no_word_of_the_book(tmp_path):
    report = run(
        "sgb-html",
        "fit",
        VOLUMES / "specimen" / "muster-01.pdf",
        VOLUMES / "specimen-book",
        cwd=tmp_path,
    )
    assert report.count("Profile: ") == 2
    assert report.count("none fits, so the roles are inferred") == 1
    assert "10.4 pt: body" in report
    assert "NOT IN THE PROFILE" not in report
    assert "Notes: 10, of which 10 have a marker" in report
    assert [word for word in ("Fähre", "Brücke", "weir", "miller") if word in report] == []
