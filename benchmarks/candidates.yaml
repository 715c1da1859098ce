# The stages from which `python -m benchmarks tuning --only first` starts.
version: 1
presets:
  candidates:
    stages:
      - defaults:
          domain: pack
          search: >-
            let(h, goalcount(), eager(alt([pareto([h, g()]), tiebreaking([h, g()]),
                                           type_based([h, g()])])))
        race:
          - name: pack-in-order
            guidance: {packed: 6, regions: 0, pockets: 1}
          - name: meet-halfway
            guidance: {packed: 1, misplaced: 1, stuck: 3, pockets: 0, postponing: false}
            waypoint: {order: layers, packed: 3, stuck: 2, regions: 2, pockets: 0, distance: 1,
                       doors: 1, postponing: false, parking: false}
          - name: keep-doors-clear
            guidance: {packed: 6, regions: 0, pockets: 1, splitting: false, ranking: passages}
          - name: keep-ways-clear
            search: &lazy >-
              let(h, goalcount(), lazy(randomize_successors=true,
                open=alt([pareto([h, g()]), tiebreaking([h, g()])])))
            guidance: {packed: 6, regions: 0, blocking: 2}
          - name: keep-boxes-free
            guidance: {order: layers, packed: 1, misplaced: 1, stuck: 3, pockets: 0,
                       postponing: false}
          - name: unpack
            guidance: {backwards: true, order: layers, packed: 3, misplaced: 1, stuck: 3,
                       regions: 0, parking: false}
          - name: meet-by-distance
            guidance: {packed: 1, misplaced: 1, distance: 1, stuck: 2, regions: 0, pockets: 1,
                       postponing: false}
            waypoint: {packed: 2, stuck: 2, blocking: 2, pockets: 0, doors: 1, postponing: false,
                       parking: false}
          - name: avoid-patterns
            guidance: {packed: 6, regions: 0, pockets: 1, splitting: false, patterns: true}
          - name: open-pockets
            guidance: {packed: 2, regions: 1, pockets: 2, stuck: 0, splitting: false}
          - name: lazy-doors-clear
            search: *lazy
            guidance: {packed: 4, regions: 0, blocking: 2, splitting: false, ranking: passages}
          - name: free-of-patterns
            guidance: {packed: 3, stuck: 2, regions: 0, patterns: true, ranking: passages}
