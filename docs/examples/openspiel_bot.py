"""Seats an OpenSpiel bot through the engine protocol. It needs: pip install open_spiel"""
import functools
import json
import sys

import numpy
import pyspiel
from open_spiel.python.algorithms import mcts


@functools.cache
def load(cols: int, rows: int) -> tuple[pyspiel.Game, pyspiel.Bot]:
    """Returns the game of one size, and a bot for it. Put your own bot here."""
    game = pyspiel.load_game("dots_and_boxes", {"num_cols": cols, "num_rows": rows})
    random = numpy.random.RandomState()
    return game, mcts.MCTSBot(game, uct_c=2, max_simulations=100, evaluator=mcts.RandomRolloutEvaluator(1, random))


for line in sys.stdin:
    position = json.loads(line)
    if position["seats"] != 2:
        print(json.dumps({"error": "OpenSpiel's game is for two"}), flush=True)
        continue
    game, bot = load(position["cols"], position["rows"])

    # An edge's id is its action. An opening takes no box, so it can be played as moves: that may
    # swap the players' numbers, but the one to move keeps the right boxes.
    state = game.new_initial_state()
    for edge in position["drawn"] + position["moves"]:
        state.apply_action(edge)

    print(json.dumps({"edge": int(bot.step(state))}), flush=True)
