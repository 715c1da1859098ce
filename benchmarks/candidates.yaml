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
          search_seconds: 1.4
        race:
          - name: keep-ways-clear
            guidance: {patterns: true, order: layers, packed: 3, misplaced: 1, stuck: 2, regions: 0,
                       pockets: 1, doors: 1}
          - name: keep-doors-clear
            guidance: {ranking: passages, splitting: false, packed: 6, regions: 0, pockets: 1}
          - name: meet-in-order
            guidance: &to-the-waypoint
              {parking: false, packed: 2, misplaced: 1, distance: 1, stuck: 2, regions: 0,
               pockets: 1, doors: 1, postponing: false}
            waypoint: {patterns: true, packed: 3, distance: 1, stuck: 2, doors: 1,
                       postponing: false}
          - name: draw-near-past-doors
            guidance: {patterns: true, ranking: passages, splitting: false, packed: 5, misplaced: 1,
                       distance: 1, stuck: 2, pockets: 1, doors: 1, postponing: false}
          - name: keep-boxes-free
            guidance: {order: layers, packed: 1, misplaced: 1, stuck: 3, pockets: 0,
                       postponing: false}
          - name: pack-directly
            guidance: {parking: false, packed: 6, regions: 0, pockets: 1}
          - name: meet-halfway
            guidance: *to-the-waypoint
            waypoint: {patterns: true, order: layers, packed: 3, distance: 1, stuck: 2, regions: 2,
                       pockets: 0, doors: 1, postponing: false}
          - name: draw-near
            guidance: {patterns: true, packed: 4, misplaced: 1, distance: 1, stuck: 2, pockets: 1,
                       doors: 1, postponing: false}
          - name: unpack
            guidance: {backwards: true, patterns: true, order: layers, packed: 3, misplaced: 1,
                       stuck: 2, regions: 0, pockets: 1, doors: 1}
          - name: draw-near-directly
            guidance: {patterns: true, parking: false, ranking: passages, packed: 4, misplaced: 1,
                       distance: 1, stuck: 2, pockets: 1, doors: 1, postponing: false}
          - name: pack-in-order
            guidance: {packed: 6, regions: 0, pockets: 1}
