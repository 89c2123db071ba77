"""Gives each paper two different reviewers, from a long table of bids, and explains one choice."""

from pathlib import Path

import pandas as pd

import rabatka

bids = pd.read_csv(Path(__file__).with_name("bids.csv"))
costs = rabatka.Pairs(bids["paper"], bids["reviewer"], bids["reluctance"])

plan = rabatka.assign(costs, demand=2, minimum=1, capacity=3)
for paper, lines in plan.to_frame().groupby("row"):
    print(f"{paper}: {' and '.join(lines['column'])}")

print(rabatka.why_not(costs, "Lotteries", "Ewa", demand=2, minimum=1, capacity=3))
