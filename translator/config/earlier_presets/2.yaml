# Built-in presets as an earlier release had them. A stored run or study that began with one of
# these resumes with the same definition, which is found by its fingerprint. Never edit one.
version: 1
presets:
  first:
    description: Any plan, soonest
    stages:
      - name: steps
        search: eager_greedy([goalcount()])
        share: 20
        max_seconds: 0.1
      - &many-ways
        share: 100
        race:
          - <<: &pulls
              name: pulls
              domain: pull
              engine: fast-path
              search: let(h, goalcount(), eager(alt([single(h), type_based([h, g()])])))
            name: few-pulls
            max_boxes: 8
            share: null
            max_seconds: 3.5
          - {<<: *pulls, name: quick-pulls, min_boxes: 9, share: null, max_seconds: 0.7}
          - &packing
            name: packing
            domain: pack
            engine: fast-path
            search: >-
              let(h, goalcount(), lazy(randomize_successors=true,
                open=alt([pareto([h, g()]), tiebreaking([h, g()])])))
            guidance: {packed: 6}
            share: null
            max_seconds: 5
          - &layers
            <<: *packing
            name: layers
            search: >-
              let(h, goalcount(), lazy(randomize_successors=true,
                open=alt([pareto([h, g()]), tiebreaking([h, g()]), type_based([h, g()])])))
            guidance: {order: layers, regions: 2, pockets: 1, blocking: 0, distance: 2}
            max_seconds: 4
          - <<: *layers
            name: unpacking
            guidance: {backwards: true, order: layers, packed: 3, pockets: 0, blocking: 2, doors: 1}
            max_seconds: 2.5
          - {<<: *pulls, name: pushes, domain: push, share: null, max_seconds: 2}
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
          - {<<: *exploring, name: long-packing, guidance: {doors: 1}, share: 2, max_seconds: null}
          - <<: *layers
            name: long-layers
            guidance: {order: layers, packed: 3, regions: 2, blocking: 2}
            share: 2
            max_seconds: null
          - {<<: *pulls, name: long-pulls}
          - {<<: *pulls, name: long-pushes, domain: push}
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

  shortest: {extends: auto}
  fewer-pushes: {extends: first}
