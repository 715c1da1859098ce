# Built-in presets as an earlier release had them. A stored run or study that began with one of
# these resumes with the same definition, which is found by its fingerprint. Never edit one.
version: 1
presets:
  course:
    description: The agent's. Any plan within the step limit, soonest
    time_limit: 60
    memory_limit: 2000
    max_moves: 49  # for an environment that has no step limit of its own
    stages:
      - name: quick
        search: eager_wastar([goalcount()], w=10)
        translate_options: [--keep-unreachable-facts]  # skips a pass that small levels do not repay
        max_seconds: 1
      - share: 2
        race: &both-ways
          - name: pulls
            domain: pull
            engine: fast-path
            search: let(h, goalcount(), eager(alt([single(h), type_based([h, g()])])))
          - name: pushes
            domain: push
            engine: fast-path
            search: let(h, goalcount(), eager(alt([single(h), type_based([h, g()])])))
      - name: thorough
        search: eager_wastar([pdb(greedy(200000))], w=3)

  first:
    description: Any plan, soonest
    stages:
      - name: steps
        search: eager_greedy([goalcount()])
        share: 20
        max_seconds: 0.1
      - race: *both-ways
        share: 100
      - name: thorough
        search: eager_wastar([goalcount()], w=10)

  auto:
    description: The fewest moves where that is cheap to prove, else a short plan
    stages:
      - name: fewest-moves
        search: astar(pdb(greedy(20000)))
        max_seconds: 1
      - race: *both-ways
        share: 8
      - name: thorough
        search: eager_wastar([goalcount()], w=10)
        share: 0.1
    shorten:
      - race: &fewest-pushes
          - {name: fewest-pulls, domain: pull, engine: fast-path, search: astar(blind())}
          - {name: fewest-pushes, domain: push, engine: fast-path, search: astar(blind())}
        share: 2
        max_seconds: 4
      - name: reorder
        search: astar(pdb(greedy(20000)))
        known_pushes_only: true
        share: 2
        max_seconds: 3
      - name: fewer-moves
        search: astar(pdb(greedy(200000)))
        max_seconds: 3

  shortest:
    description: As auto, but it spends all the time that is left on fewer moves
    extends: auto
    shorten:
      - race: *fewest-pushes
      - name: reorder
        search: astar(pdb(greedy(20000)))
        known_pushes_only: true
      - name: fewer-moves
        search: astar(pdb(greedy(200000)))

  anytime:
    description: Reports each better plan, until the time is up or none is left
    time_limit: 10
    search: >-
      let(h, goalcount(), iterated([
        eager_greedy([h]), eager_wastar([h], w=20), eager_wastar([h], w=5), astar(h)]))
