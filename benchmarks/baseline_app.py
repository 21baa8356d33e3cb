"""The usual way to build the Lab: st.slider, scikit-learn and st.plotly_chart."""

from pathlib import Path

import pandas as pd
import plotly.express as px
import streamlit as st
from sklearn import metrics


@st.cache_data
def read() -> pd.DataFrame:
    return pd.read_csv(Path(__file__).parents[1] / "assets/data/wdbc.csv")


data = read()
truth = data.diagnosis == "malignant"
threshold = st.slider("Threshold", 0.0, 1.0, 0.5, 0.001)
flagged = data.weak >= threshold

st.metric("F1", f"{metrics.f1_score(truth, flagged):.6f} at {threshold}")
precision, recall, cuts = metrics.precision_recall_curve(truth, data.weak)
curves = pd.DataFrame({"precision": precision[:-1], "recall": recall[:-1]}, cuts)
st.plotly_chart(px.strip(data, x="weak", y="diagnosis").add_vline(threshold))
st.plotly_chart(px.imshow(metrics.confusion_matrix(truth, flagged), text_auto=True))
st.plotly_chart(px.line(curves).add_vline(threshold))
st.plotly_chart(px.line(curves, x="recall", y="precision"))
