version: 1
default: optimal
agent:
  preset: course
presets:
  course:
    search: eager_wastar([goalcount()], w=10)
    max_moves: 49
  optimal:
    search: astar(pdb(greedy(20000)))
  stock:
    engine: fast-downward
