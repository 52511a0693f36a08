"""Train the two shipped networks again from their seeds."""

import json

import helpers
from helpers.datasets import DATA


def trained(name: str) -> list[helpers.Layer]:
    sizes, (X, Y), steps = {
        "penguins": ([2, 4, 1], helpers.load_penguins(), 2000),
        "digits": ([64, 32, 10], helpers.load_digits("training"), 4000),
    }[name]
    return helpers.train(helpers.random_network(sizes, seed=0), X, Y, rate=5, steps=steps)[0]


if __name__ == "__main__":
    for name in ("penguins", "digits"):
        # Six decimals drop the last digits, which differ from one BLAS to another.
        pairs = [[layer.W.round(6).tolist(), layer.b.round(6).tolist()] for layer in trained(name)]
        path = DATA / f"{name}_network.json"
        path.write_text(json.dumps(pairs) + "\n", encoding="utf-8")
        print("Wrote", path)
