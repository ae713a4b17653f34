"""Fails unless `split --balance` comes as near its targets as StratifiedGroupKFold on skewed data."""
import itertools
import subprocess

import numpy as np
import pandas as pd
from sklearn.model_selection import StratifiedGroupKFold


def skewed(seed: int, users: int, labels: int, tail: float) -> pd.DataFrame:
    """Users of Pareto-distributed sizes, each with its own mix of labels, some of them rare."""
    random = np.random.default_rng(seed)
    sizes = np.minimum(1 + 3 * random.pareto(tail, users), 2000).astype(int)
    mixes = random.dirichlet(2 / np.arange(1, labels + 1) ** 1.5, users)
    label = [random.choice(labels, size, p=mix) for size, mix in zip(sizes, mixes)]
    return pd.DataFrame({"user": np.repeat(np.arange(users), sizes), "label": np.concatenate(label)})


def distance(folds: list[pd.DataFrame]) -> float:
    """The standard deviation of the folds' shares, averaged over all records and each label."""
    counts = pd.DataFrame([fold.label.value_counts() for fold in folds]).fillna(0)
    counts["all"] = counts.sum(axis=1)
    return (counts / counts.sum()).std(ddof=0).mean()


cases = itertools.product([12, 60, 600], [2, 6], [0.8, 1.5], [3, 5])
for seed, (users, labels, tail, count) in enumerate(cases):
    table = skewed(seed, users, labels, tail)
    table.to_csv("all.csv", index=False)
    flags = f"-s {seed} -k user --balance -g label --folds {count} f{{}}.csv"
    subprocess.run(["hashkit", "split", "all.csv", *flags.split()], check=True)
    ours = distance([pd.read_csv(f"f{number + 1}.csv") for number in range(count)])
    splits = StratifiedGroupKFold(count).split(table, table.label, table.user)
    theirs = distance([table.iloc[test] for _, test in splits])
    print(f"{users} users, {labels} labels, tail {tail}, {count} folds: {ours}, {theirs}")
    assert ours <= theirs + 1e-12
