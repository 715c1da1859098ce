# How levels are solved. docs/configuration.md explains every key.
# To leave this file as it is, write your own that extends a preset, and pass it to --config.
version: 1

# The preset of the solve and replay commands.
default: auto

agent:
  preset: course
  total_time_limit: null  # seconds for a whole evaluation, beside each level's time_limit
  keep: null              # a folder in which to keep each episode's PDDL, log and plan

# Your own build of Fast Downward, where pip has none for your machine.
fast_downward: null

# Unless it says otherwise, a preset has 60 s and 2000 MB for a level, and no limit on moves,
# and a stage runs on the fast path, in the step domain, with all pruning on.
presets:

  # ---- For getting levels solved ----

  course:
    description: The agent's. Any plan within the step limit, soonest
    time_limit: 60
    memory_limit: 2000
    max_moves: 49  # for an environment that has no step limit of its own
    domain: lean
    stages:
      # Nearly greedy, but it reopens states, so it misses no plan under the limit on moves.
      - name: quick
        search: eager_wastar([goalcount()], w=10)
        max_seconds: 1
      # For large boards and generous limits. These plans are often too long for 49 moves.
      - share: 2
        race:
          # Half of the time, this search expands a state of a rare kind instead of the best.
          - &pulls
            name: pulls
            domain: pull
            engine: fast-path
            search: let(h, goalcount(), eager(alt([single(h), type_based([h, g()])])))
          - &pushes
            name: pushes
            domain: push
            engine: fast-path
            search: let(h, goalcount(), eager(alt([single(h), type_based([h, g()])])))
      - name: thorough
        search: eager_wastar([pdb(greedy(200000))], w=3)

  first:
    description: Any plan, soonest
    stages:
      # An easy level is done before the other domains would be translated.
      - name: steps
        search: eager_greedy([goalcount()])
        share: 20
        max_seconds: 0.1
      # A search that succeeds mostly does so early, so many short ones beat a long one. Each
      # starts when a core is free, and a short time limit never comes to the later ones.
      - &many-ways
        share: 100
        race:
          # With few boxes, a search over pulls sees a good part of all the states.
          - {<<: *pulls, name: few-pulls, max_boxes: 8, share: null, max_seconds: 3.5}
          - {<<: *pulls, name: quick-pulls, min_boxes: 9, share: null, max_seconds: 0.7}
          - &packing
            name: packing
            domain: pack
            engine: fast-path
            # In turn: a best trade of progress for boxes parked, and the most progress.
            search: >-
              let(h, goalcount(), lazy(randomize_successors=true,
                open=alt([pareto([h, g()]), tiebreaking([h, g()])])))
            guidance: {packed: 6}
            share: null
            max_seconds: 5
          - &layers
            <<: *packing
            name: layers
            # The same, and every third state by chance.
            search: >-
              let(h, goalcount(), lazy(randomize_successors=true,
                open=alt([pareto([h, g()]), tiebreaking([h, g()]), type_based([h, g()])])))
            guidance: {order: layers, regions: 2, pockets: 1, blocking: 0, distance: 2}
            max_seconds: 4
          - <<: *layers
            name: unpacking
            guidance: {backwards: true, order: layers, packed: 3, pockets: 0, blocking: 2, doors: 1}
            max_seconds: 2.5
          - {<<: *pushes, share: null, max_seconds: 2}
          - &hasty
            <<: *packing
            name: hasty
            guidance: {postponing: false, packed: 6, regions: 0, stuck: 0, blocking: 2}
            max_seconds: 4
          - <<: *layers
            name: hasty-layers
            guidance: {postponing: false, order: layers, packed: 2, regions: 2}
          - {<<: *pulls, min_boxes: 9, share: null, max_seconds: 4}
          - &trading
            <<: *packing
            name: trading
            search: let(h, goalcount(), lazy(randomize_successors=true, open=pareto([h, g()])))
            guidance: {packed: 2, pockets: 3}
            max_seconds: 7
          - &exploring
            <<: *trading
            name: exploring
            search: >-
              let(h, goalcount(), lazy(randomize_successors=true,
                open=alt([pareto([h, g()]), type_based([h, g()])])))
            guidance: {order: layers, packed: 8, pockets: 1}
          - {<<: *hasty, name: plain, guidance: {postponing: false, regions: 0, pockets: 1}}
          - {<<: *exploring, name: nearer, guidance: {pockets: 0, distance: 1}}
          - <<: *layers
            name: scattered
            guidance: {backwards: true, pockets: 3, stuck: 0}
            max_seconds: 6
          - {<<: *exploring, name: loose, guidance: {packed: 6, regions: 0, pockets: 0, blocking: 0}}
          # These share the rest.
          - {<<: *exploring, name: long-packing, guidance: {doors: 1}, share: 2, max_seconds: null}
          - <<: *layers
            name: long-layers
            guidance: {order: layers, packed: 3, regions: 2, blocking: 2}
            share: 2
            max_seconds: null
          - {<<: *pulls, name: long-pulls}
          - {<<: *pushes, name: long-pushes}
      # Reached only if the others gave up, as when their plans have too many moves.
      - &thorough
        name: thorough
        search: eager_wastar([goalcount()], w=10)

  auto:
    description: The fewest moves where that is cheap to prove, else a short plan
    stages:
      - name: fewest-moves
        search: astar(pdb(greedy(20000)))
        share: 12
        max_seconds: 1
      - *many-ways
      - *thorough
    shorten:
      # A long plan, a window at a time: the best order for its pushes, then the fewest moves.
      - &reorder-windows
        name: reorder-windows
        search: astar(blind())
        known_pushes_only: true
        window: 28
        share: 5
        max_seconds: 6
      - &replan-windows
        name: replan-windows
        search: astar(blind())
        window: 12
        share: 2
        max_seconds: 2
      - race: &fewest-pushes
          - {name: fewest-pulls, domain: pull, engine: fast-path, search: astar(blind())}
          - {name: fewest-pushes, domain: push, engine: fast-path, search: astar(blind())}
        share: 2
        max_seconds: 4
      # The fewest moves that make no push other than those of the best plan so far.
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
      - {<<: *reorder-windows, share: 2, max_seconds: null}
      - {<<: *replan-windows, share: 1, max_seconds: null}
      - {<<: *reorder-windows, name: reorder-widely, window: 40, share: 1, max_seconds: null}
      - race: *fewest-pushes
      - name: reorder
        search: astar(pdb(greedy(20000)))
        known_pushes_only: true
      - name: fewer-moves
        search: astar(pdb(greedy(200000)))

  fewer-pushes:
    description: As first, and then it spends all the time that is left on fewer pushes
    extends: first
    shorten_for: pushes
    shorten:
      - &push-windows {name: push-windows, domain: push, search: astar(blind()), window: 30}
      - {<<: *push-windows, name: wide-push-windows, window: 60}
      - race: *fewest-pushes

  optimal:
    description: A* with a pattern database, and one action for each move
    search: astar(pdb(greedy(20000)))

  fewest-pushes:
    description: A* over pushes, forwards and backwards at once
    stages:
      - race: *fewest-pushes

  # ---- Textbook searches, for comparing ----

  blind:
    description: A* with no heuristic
    search: astar(blind())

  lmcut:
    description: A* with the landmark-cut heuristic
    search: astar(lmcut())

  pdb:
    description: A* with pattern databases found by hill climbing
    search: astar(ipdb(max_time=1))

  merge-and-shrink:
    description: A* with a merge-and-shrink abstraction
    search: >-
      astar(merge_and_shrink(
        shrink_strategy=shrink_bisimulation(greedy=false),
        merge_strategy=merge_precomputed(linear()),
        label_reduction=exact(before_shrinking=true, before_merging=false),
        max_states=20000, threshold_before_merge=1))

  ff:
    description: Greedy best-first search with the FF heuristic
    search: let(hff, ff(), eager_greedy([hff], preferred=[hff]))

  lama:
    description: The first search of LAMA, greedy with landmarks and FF
    search: >-
      let(hlm, landmark_sum(lm_reasonable_orders_hps(lm_rhw())), let(hff, ff(),
        lazy_greedy([hff, hlm], preferred=[hff, hlm])))

  anytime:
    description: Reports each better plan, until the time is up or none is left
    time_limit: 10
    # The first search is nearly greedy, but misses no plan under a limit on moves.
    search: >-
      let(h, goalcount(), iterated([
        eager_wastar([h], w=100), eager_wastar([h], w=20), eager_wastar([h], w=5), astar(h)]))

  # ---- Engines of unified-planning, by name ----

  stock:
    description: The default engine of unified-planning, untuned
    engine: fast-downward

  symk:
    description: SymK's symbolic bidirectional search
    engine: symk-opt

  pyperplan:
    description: The teaching planner, in pure Python
    engine: pyperplan
