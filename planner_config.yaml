# How levels are solved. docs/configuration.md explains every key.
# To leave this file as it is, write your own that extends a preset, and pass it to --config.
version: 1

# The preset of the solve and replay commands.
default: auto

agent:
  preset: course          # it is the first preset below
  total_time_limit: null  # seconds for a whole evaluation, beside each level's time_limit
  keep: null              # a folder in which to keep each episode's PDDL, log and plan

# Your own build of Fast Downward, where pip has none for your machine.
fast_downward: null

# Unless it says otherwise, a preset has 60 s and 2000 MB for a level, and no limit on moves,
# and a stage runs on the fast path, in the step domain, with all pruning on.
presets:

  # ---- The agent ----

  course:
    description: The agent's preset, which finds any plan within the step limit as soon as it can
    time_limit: 60  # seconds for each level
    max_moves: 49   # unless the environment has a time_limit, which then counts
    domain: lean    # for the stages that name no domain
    stages:
      # Nearly greedy, but it reopens states, so it misses no plan under the limit on moves.
      - name: quick
        search: eager_wastar([goalcount()], w=10)
        max_seconds: 1
      # This race is for large boards and generous limits. Its plans often exceed 49 moves.
      - share: 2
        race:
          # Alternate the best state with a random one, by type-based exploration.
          - name: pulls
            domain: pull
            search: let(h, goalcount(), eager(alt([single(h), type_based([h, g()])])))
          - name: pushes
            domain: push
            search: let(h, goalcount(), eager(alt([single(h), type_based([h, g()])])))
      # Weighted A* with a large pattern database gets the time that is left.
      - name: thorough
        search: eager_wastar([pdb(greedy(200000))], w=3)

  # ---- One textbook search each ----

  optimal:
    description: A* with a pattern database, and one action for each move
    search: astar(pdb(greedy(20000)))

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

  # ---- Portfolios of several searches ----

  fewest-pushes:
    description: A* over pushes, forwards and backwards at once
    stages:
      - race:
          - {name: fewest-pulls, domain: pull, search: astar(blind())}
          - {name: fewest-pushes, domain: push, search: astar(blind())}

  first:
    description: Any plan, as soon as possible
    stages:
      # An easy level is solved before the other domains would even be translated. The search is
      # nearly greedy, but reopens states, so it can prove that no plan keeps to a limit on moves.
      - name: steps
        search: eager_wastar([goalcount()], w=100)
        share: 20
        max_seconds: 0.1
      - preset: hard
        share: 101

  hard:
    description: The race for hard levels, which first and auto end with
    stages:
      # A search that succeeds mostly does so early, so several short ones beat a long one. Each
      # starts when a core is free, and is restarted later with twice the time.
      - share: 100
        restart: true
        defaults:
          domain: pack
          search: >-
            let(h, goalcount(), eager(alt([pareto([h, g()]), tiebreaking([h, g()]),
                                           type_based([h, g()])])))
          share: null          # each gets all of its own seconds
          search_seconds: 1.4  # for the search alone
          max_seconds: 5       # with the analysis and the translation
        race:
          # Search over single pulls, which with few boxes sees a good part of all the states.
          - name: single-pulls
            domain: pull
            search: let(h, goalcount(), eager(alt([single(h), type_based([h, g()])])))
            max_boxes: 12
            max_seconds: 0.8
          # Take each box straight to a near target. If that can work, the search takes no time.
          - name: go-straight
            search: let(h, goalcount(), lazy(pareto([h, g()])))
            guidance: {direct: true, order: none, packed: 1, regions: 0, pockets: 0, stuck: 0,
                       blocking: 0, postponing: false}
            min_boxes: 20
            max_seconds: 10
          # `tune` chose the next eight. The first avoids deadlocks of three and four boxes, and
          # keeps boxes out of the way of others.
          - name: keep-ways-clear
            guidance: {patterns: true, order: layers, packed: 3, misplaced: 1, stuck: 2, regions: 0,
                       pockets: 1, doors: 1}
          # Fill the passages last, and park no box in a doorway or a tunnel.
          - name: keep-doors-clear
            guidance: {ranking: passages, splitting: false, packed: 6, regions: 0, pockets: 1}
          # Care more that boxes can move than that they are packed.
          - name: keep-boxes-free
            guidance: {order: layers, packed: 1, misplaced: 1, stuck: 3, pockets: 0,
                       postponing: false}
          # Pull the boxes from the targets all the way to where they start.
          - name: unpack
            guidance: {backwards: true, patterns: true, order: layers, packed: 3, misplaced: 1,
                       stuck: 2, regions: 0, pockets: 1, doors: 1}
          # Fill the targets one at a time, in an order that parks no box.
          - name: pack-directly
            guidance: {parking: false, packed: 6, regions: 0, pockets: 1}
          # Pull the boxes off their targets until they have room, and then push them there.
          - name: meet-halfway
            guidance: {parking: false, packed: 2, misplaced: 1, distance: 1, stuck: 2, regions: 0,
                       pockets: 1, doors: 1, postponing: false}
            waypoint: {patterns: true, order: layers, packed: 3, distance: 1, stuck: 2, regions: 2,
                       pockets: 0, doors: 1, postponing: false}
          # Bring the boxes nearer to the targets.
          - name: draw-near
            guidance: {patterns: true, packed: 4, misplaced: 1, distance: 1, stuck: 2, pockets: 1,
                       doors: 1, postponing: false}
          # Bring them nearer, and park none in a doorway or a tunnel.
          - name: draw-near-past-doors
            guidance: {patterns: true, ranking: passages, splitting: false, packed: 5, misplaced: 1,
                       distance: 1, stuck: 2, pockets: 1, doors: 1, postponing: false}
          # Search over single pushes, which soon proves many lost positions unsolvable.
          - name: single-pushes
            domain: push
            search: let(h, goalcount(), eager(alt([single(h), type_based([h, g()])])))
            max_seconds: 0.6
      # This gets a hundredth of the time, or all that is left if the race gives up, as it does
      # when its plans have too many moves.
      - name: thorough
        search: eager_wastar([goalcount()], w=10)

  auto:
    description: The fewest moves where that is cheap to prove, and else a short plan
    stages:
      # A small level is solved optimally within a second.
      - name: fewest-moves
        search: astar(pdb(greedy(20000)))
        share: 12
        max_seconds: 1
      - preset: hard
        share: 101
    patience: 1.5  # seconds, after which shortening ends unless it has taken off another 1%
    shorten:
      # Take a window of the plan at a time, and find the best order for its pushes.
      - name: reorder-windows
        search: astar(blind())
        known_pushes_only: true
        window: 28
        share: 5
        max_seconds: 6
      # Take a small window at a time, and find its fewest moves with any pushes.
      - name: replan-windows
        search: astar(blind())
        window: 12
        share: 2
        max_seconds: 2
      - preset: fewest-pushes
        share: 2
        max_seconds: 4
      # Find the fewest moves that make only the pushes of the best plan so far.
      - name: reorder
        search: astar(pdb(greedy(20000)))
        known_pushes_only: true
        share: 2
        max_seconds: 3
      # Search the whole level for fewer moves, which can prove a plan the shortest.
      - name: fewer-moves
        search: astar(pdb(greedy(200000)))
        max_seconds: 3

  shortest:
    description: As auto, but it spends all the time that is left on fewer moves
    extends: auto
    patience: null
    shorten:
      # Take a window of the plan at a time, and find the best order for its pushes.
      - name: reorder-windows
        search: astar(blind())
        known_pushes_only: true
        window: 28
        share: 2
      # Take a small window at a time, and find its fewest moves with any pushes.
      - name: replan-windows
        search: astar(blind())
        window: 12
      # Reorder the pushes again, in wider windows.
      - name: reorder-widely
        search: astar(blind())
        known_pushes_only: true
        window: 40
      - preset: fewest-pushes
      # Find the fewest moves that make only the pushes of the best plan so far.
      - name: reorder
        search: astar(pdb(greedy(20000)))
        known_pushes_only: true
      # Search the whole level for fewer moves, which can prove a plan the shortest.
      - name: fewer-moves
        search: astar(pdb(greedy(200000)))

  fewer-pushes:
    description: As first, and then it spends all the time that is left on fewer pushes
    extends: first
    shorten_for: pushes
    shorten:
      # Take a window of the plan at a time, and find its fewest pushes.
      - name: push-windows
        domain: push
        search: astar(blind())
        window: 30
      - name: wide-push-windows
        domain: push
        search: astar(blind())
        window: 60
      - preset: fewest-pushes
