"""Every metric: its formula, its question, its other names, and when it is undefined."""

import streamlit as st

from ui.context import current_words, sample
from ui.figures.glossary import glossary
from ui.live.host import show

st.title(current_words()("page.glossary"), anchor=False)
show(glossary, sample())
