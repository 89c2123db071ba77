"""Matches each treated patient to two controls, within a caliper on the propensity score."""

import numpy as np
import pandas as pd

import rabatka

COUNT = 2000

random = np.random.default_rng(0)
patients = pd.DataFrame({"age": random.normal(50, 12, COUNT)}, [f"P{k}" for k in range(COUNT)])
# The old are treated more often. A real study would estimate this score by regression.
patients["logit"] = (patients["age"] - 50) / 10 - 2.5
is_treated = random.random(COUNT) < 1 / (1 + np.exp(-patients["logit"]))
treated, controls = patients[is_treated], patients[~is_treated]

caliper = 0.2 * patients["logit"].std()
scores = rabatka.Points(treated["logit"], controls["logit"], "euclidean", within=caliper)
try:
    matches = rabatka.assign(scores, demand=2)
except rabatka.InfeasibleError as error:
    print(f"The caliper leaves {error.shortfall} of {2 * len(treated)} pairs unmade")
    matches = rabatka.assign(scores, demand=2, partial=True)

none, one, two = np.bincount(np.bincount(matches.rows, minlength=len(treated)), minlength=3)
print(f"{two} patients have two controls, {one} have one, and {none} have none")

before = treated["age"].mean() - controls["age"].mean()
after = treated["age"][matches.row_labels].mean() - controls["age"][matches.column_labels].mean()
print(f"The gap in mean age falls from {before:.1f} years to {after:.1f}")
