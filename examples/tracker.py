"""Match a tracker's boxes to a new frame's detections, leaving poor overlaps unmatched."""

import numpy as np

import rabatka

# left, top, right, bottom
tracks = np.array([[10, 10, 50, 90], [100, 20, 140, 100], [300, 40, 340, 120]])
detections = np.array([[104, 22, 144, 102], [200, 30, 240, 110], [12, 11, 52, 91]])

near = np.maximum(tracks[:, None, :2], detections[None, :, :2])
far = np.minimum(tracks[:, None, 2:], detections[None, :, 2:])
shared = (far - near).clip(0).prod(axis=2)
areas = [(boxes[:, 2:] - boxes[:, :2]).prod(axis=1) for boxes in (tracks, detections)]
iou = shared / (areas[0][:, None] + areas[1] - shared)

matches = rabatka.assign(1 - iou, limit=0.7)
print("tracks", matches.rows, "continue as detections", matches.columns)
print("lost:", matches.unmatched_rows, "new:", matches.unmatched_columns)
