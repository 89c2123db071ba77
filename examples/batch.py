"""Match 100 predictions to each image's targets, for a whole batch in one call."""

import numpy as np

import rabatka

random = np.random.default_rng(0)
costs = [random.random((100, targets), np.float32) for targets in (3, 0, 12, 7)]

for image, matches in enumerate(rabatka.assign_batch(costs)):
    print(f"image {image}: {len(matches.rows)} pairs, total {matches.total:.3f}")
