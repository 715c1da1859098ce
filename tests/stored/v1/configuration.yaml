# Every key of version 1.
version: 1
default: portfolio
agent: {preset: plain, total_time_limit: 600, keep: kept}
fast_downward: null
presets:
  plain:
    description: One search
    time_limit: 20
    memory_limit: 1000
    max_moves: 40
    domain: step
    engine: fast-path
    search: astar(blind())
    pruning: [dead-cells]
    translate_options: [--keep-unreachable-facts]
  engine:
    engine: fast-downward
    params: {fast_downward_alias: lama-first}
    pruning: false
  portfolio:
    extends: plain
    stages:
      - {name: quick, search: "eager_greedy([goalcount()])", share: 1, max_seconds: 0.5}
      - share: 3
        max_seconds: 10
        race:
          - {name: pushes, domain: push, search: astar(blind()), share: 2, pruning: [frozen-blocks, corrals]}
          - {name: pulls, domain: pull, search: astar(blind()), pruning: [dead-pairs, one-position]}
    shorten:
      - {name: reorder, search: astar(blind()), known_pushes_only: true}
