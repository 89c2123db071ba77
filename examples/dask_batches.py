"""Spread batches over a Dask cluster. Give `Client` a scheduler's address to use a real one."""

import numpy as np
from dask.distributed import Client

import rabatka

if __name__ == "__main__":
    batches = list(np.random.default_rng(0).integers(0, 100, (8, 50, 20, 20)))
    with Client(n_workers=2, host="127.0.0.1", dashboard_address=None) as client:
        results = client.gather(client.map(rabatka.assign_batch, batches, threads=1))
    print(sum(len(batch) for batch in results), "solved; the first total is", results[0][0].total)
