"""The usual pandas and scikit-learn script. Usage: baseline_report.py FILE"""

import sys

import pandas as pd
from sklearn import metrics

data = pd.read_csv(sys.argv[1])
if "score" in data:
    predicted = (data.score >= 0.5).astype(int)
    print(metrics.confusion_matrix(data.label, predicted))
    print(metrics.classification_report(data.label, predicted))
    print(metrics.roc_auc_score(data.label, data.score))
    print(metrics.average_precision_score(data.label, data.score))
else:
    print(metrics.confusion_matrix(data.actual, data.predicted))
    print(metrics.classification_report(data.actual, data.predicted))
