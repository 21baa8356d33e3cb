"""Lesson 9: precision belongs to the population as much as to the test."""

from ui.figures.lessons import prevalence
from ui.lesson import Lesson

lesson = Lesson("prevalence", needs="both_classes", parts=2)
facts = lesson.facts(prevalence.facts)
lesson.open()

if lesson.part(1):
    lesson.say("play")
    lesson.show(prevalence.crowd)
    lesson.say("precision_moves" if facts["precision_moves"] else "precision_stays")
    lesson.say("why")

if lesson.part(2):
    lesson.say("ratios")
    lesson.show(prevalence.evidence)
    lesson.say("ratios_here" if facts["ratios_defined"] else "ratio_undefined")

lesson.close()
