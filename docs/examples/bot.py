"""A Dots and Boxes bot: take a box, else play safe, else open as few boxes as possible."""
import json
import random
import sys

for line in sys.stdin:
    position = json.loads(line)
    cols, rows, free = position["cols"], position["rows"], set(position["free"])

    # For each free edge, how many sides are missing from the boxes beside it.
    missing = {edge: [] for edge in free}
    for box in range(cols * rows):
        left = cols * (rows + 1) + box + box // cols
        sides = {box, box + cols, left, left + 1} & free
        for edge in sides:
            missing[edge].append(len(sides))

    def merit(edge):
        return (1 in missing[edge], -missing[edge].count(2), random.random())

    print(json.dumps({"edge": max(free, key=merit)}), flush=True)
