from sgb.qa.report import count_words, judge_ratio


def test_the_spaces_that_align_a_table_of_contents_are_no_words():
    words = count_words([("3", "entry", True, f"Foreword{' ' * 80}{'. ' * 40}5")], ["", "Foreword 5"])
    assert (words, judge_ratio(words)) == ((2, 2), [])


def test_an_edition_that_lacks_most_words_is_an_error():
    accounts = [("3", "body", True, "Der Fluss"), ("3", "caption", False, "führt im Mai Hochwasser")]
    [finding] = judge_ratio(count_words(accounts, ["Der Fluss"]))
    assert (finding.severity, finding.text) == ("error", "2 of 6 words are kept")
