"""What a page needs to know: the language, the data and the mode."""

from ui import address
from ui.cohort import Cohort
from ui.samples import wdbc
from ui.session import session
from ui.text import Words, words_for


def current_words() -> Words:
    return words_for(address.value("lang"))


def is_presenting() -> bool:
    return bool(address.value("present"))


def sample() -> Cohort:
    """WDBC with the chosen model."""
    return wdbc(address.value("sample"))


def upload() -> Cohort | None:
    current = session().uploads.current
    return current.cohort if current else None


def scored() -> Cohort:
    """The data that the Lab shows: the upload if it has scores, else the sample."""
    cohort = upload()
    return cohort if cohort and cohort.has_scores else sample()
