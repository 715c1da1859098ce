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
            guidance: {packed: 3, stuck: 2, regions: 0}
          - name: pack-by-layers
            guidance: {order: layers, packed: 3, stuck: 2, regions: 0}
          - name: pack-greedily
            guidance: {packed: 6, regions: 0, pockets: 1}
          - name: meet-halfway
            guidance: &crowded {packed: 1, misplaced: 1, stuck: 3, pockets: 0, postponing: false}
            waypoint: {order: layers, packed: 3, stuck: 2, regions: 2, pockets: 0, distance: 1,
                       doors: 1, postponing: false, parking: false}
          - name: keep-doors-clear
            guidance: {packed: 6, regions: 0, pockets: 1, splitting: false, ranking: passages}
          - name: unpack
            guidance: {backwards: true, order: layers, packed: 3, misplaced: 1, stuck: 3,
                       regions: 0}
          - name: keep-boxes-free
            guidance: {order: layers, packed: 1, misplaced: 1, stuck: 3, pockets: 0,
                       postponing: false}
          - name: avoid-patterns
            guidance: {packed: 3, stuck: 2, regions: 0, patterns: true}
          - name: draw-near
            guidance: {order: layers, packed: 1, misplaced: 1, distance: 1, regions: 2, stuck: 2,
                       blocking: 0}
          - name: meet-in-order
            guidance: *crowded
            waypoint: {packed: 2, stuck: 2, blocking: 2, pockets: 0, doors: 1, postponing: false}
          - name: unpack-in-order
            guidance: {backwards: true, ranking: passages, packed: 3, stuck: 2, regions: 2}
          - name: keep-ways-clear
            search: >-
              let(h, goalcount(), lazy(randomize_successors=true,
                open=alt([pareto([h, g()]), tiebreaking([h, g()])])))
            guidance: {packed: 6, regions: 0, blocking: 2}
          - name: open-pockets
            guidance: {packed: 2, regions: 1, pockets: 2, stuck: 0, splitting: false}
