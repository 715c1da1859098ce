; Sokoban, one action for each move of the player.
;
; Plain typed STRIPS: any classical planner reads it, and a shortest plan is a solution
; with the fewest moves. Boxes are all alike, so they are not objects: a state only says
; which cells hold one. Walls are not objects either. They are the cells that are missing.
;
; Cells are named by row and column from 0: r2c5 is observation[2][5]. The direction of an
; action, and so its action ID, follows from its first two cells.

(define (domain sokoban-step)
  (:requirements :strips :typing)
  (:types cell)

  (:predicates
    ; These change.
    (player-at ?c - cell)
    (box-at ?c - cell)
    (clear ?c - cell)  ; no box is here: STRIPS has no "not" in preconditions

    ; These describe the board, and never change.
    (adjacent ?from ?to - cell)
    ; Three cells in a straight line. A problem may leave out pushes that lose the level.
    (can-push ?from ?box ?to - cell))

  ;  @ _   becomes   _ @
  (:action move
    :parameters (?from ?to - cell)
    :precondition (and (player-at ?from) (adjacent ?from ?to) (clear ?to))
    :effect (and (not (player-at ?from)) (player-at ?to)))

  ;  @ $ _   becomes   _ @ $
  (:action push
    :parameters (?from ?box ?to - cell)
    :precondition (and (player-at ?from) (can-push ?from ?box ?to) (box-at ?box) (clear ?to))
    :effect (and (not (player-at ?from)) (player-at ?box)
                 (not (box-at ?box)) (clear ?box)
                 (not (clear ?to)) (box-at ?to))))
