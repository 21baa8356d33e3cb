from ui import formats
from ui.text import Verbatim, words_for


def test_only_an_exact_share_reads_as_0_or_100_percent():
    shares = (0, 1, 199_605 / 199_606, 1 / 5000, 0.7088)
    shown = [formats.percent(words_for("en"), share) for share in shares]
    assert shown == ["0.0%", "100.0%", "99.999%", "0.02%", "70.9%"]


def test_long_names_that_differ_at_the_end_stay_apart():
    names = (
        f"Invasive ductal carcinoma of the breast, grade {grade}" for grade in ("II", "III", "IV")
    )
    assert len(set(map(Verbatim, names))) == 3
