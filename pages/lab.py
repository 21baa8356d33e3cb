"""The home page."""

import streamlit as st

from ui import upload_controls
from ui.context import current_words, is_presenting, scored, upload
from ui.figures.lab import lab
from ui.live.host import show
from ui.navigation import page
from ui.text import Verbatim

words, cohort, uploaded = current_words(), scored(), upload()

if uploaded and uploaded is not cohort:
    st.info(words.markdown("lab.no_scores", name=Verbatim(uploaded.name)))
    st.page_link(page(words, "data"), icon=":material/arrow_forward:")
elif not is_presenting():
    upload_controls.warnings(cohort.dataset)
show(lab, cohort)
