"""Regenerate the CSV files in assets/data from the data sets that scikit-learn ships.

Usage: python scripts/make_samples.py [FOLDER]
"""

import sys
from pathlib import Path
from typing import Any

import pandas as pd
from sklearn import datasets
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import KFold, StratifiedKFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def out_of_fold(features: pd.DataFrame, truth: Any, method: str) -> Any:
    model = make_pipeline(StandardScaler(), LogisticRegression(max_iter=1000))
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    return cross_val_predict(model, features, truth, cv=folds, method=method)


def wdbc() -> pd.DataFrame:
    features, target = datasets.load_breast_cancer(return_X_y=True, as_frame=True)
    malignant = target == 0  # scikit-learn codes benign as 1
    models = {
        "weak": ["mean texture", "mean smoothness"],
        "medium": ["mean radius"],
        "strong": list(features),
    }
    scores = {
        name: out_of_fold(features[columns], malignant, "predict_proba")[:, 1]
        for name, columns in models.items()
    }
    return pd.DataFrame({"diagnosis": malignant.map({True: "malignant", False: "benign"})} | scores)


def wine() -> pd.DataFrame:
    features, target = datasets.load_wine(return_X_y=True, as_frame=True)
    cultivar = target.map(dict(enumerate("ABC")))
    models = {"predicted": ["alcohol", "malic_acid"], "predicted_from_ash": ["ash"]}
    predictions = {
        name: out_of_fold(features[columns], cultivar, "predict")
        for name, columns in models.items()
    }
    return pd.DataFrame({"actual": cultivar} | predictions)


def diabetes() -> pd.DataFrame:
    features, target = datasets.load_diabetes(return_X_y=True)
    folds = KFold(5, shuffle=True, random_state=0)
    predicted = cross_val_predict(LinearRegression(), features, target, cv=folds)
    return pd.DataFrame({"actual": target.astype(int), "predicted": predicted.round(1)})


if __name__ == "__main__":
    folder = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[1] / "assets" / "data"
    for sample in (wdbc, wine, diabetes):
        sample().to_csv(folder / f"{sample.__name__}.csv", index=False, lineterminator="\n")
