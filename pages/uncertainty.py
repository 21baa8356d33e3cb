"""Lesson 10: a metric is an estimate, and a tuned one is a flattering estimate."""

from ui.figures.lessons import uncertainty, uncertainty_tuning
from ui.lesson import Lesson

lesson = Lesson("uncertainty", parts=3)
lesson.facts(uncertainty.facts)
tuning = lesson.facts(uncertainty_tuning.facts)
lesson.open()

if lesson.part(1):
    lesson.say("estimate")
    lesson.show(uncertainty.interval)
    lesson.say("wilson")

if lesson.part(2):
    lesson.say("tune")
    if tuning["halved"]:
        lesson.say("halved")
    lesson.show(uncertainty_tuning.tune)
    if tuning["untunable"]:
        lesson.say("untunable")
    if tuning["untunable"] < tuning["draws"]:
        lesson.say("scatters" if tuning["scatters"] else "agrees")

if lesson.part(3):
    lesson.say("reveal")
    lesson.show(uncertainty_tuning.reveal)
    if tuning["judged"]:
        lesson.say("drops" if tuning["drops"] else "holds")
    lesson.say("remedy")

lesson.close()
