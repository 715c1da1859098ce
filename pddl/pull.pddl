; Sokoban backwards, one action for each pull.
;
; The boxes start on the targets, and must be pulled to where the level has them, with the
; player's own starting cell in reach. Read from last to first, the pulls are the pushes of a
; solution. A pulled box never ends in a corner, and the crowded end of a level comes first,
; so many levels that are hard forwards are easy this way. push.pddl is its mirror image.

(define (domain sokoban-pull)
  (:requirements :adl :derived-predicates :action-costs)
  (:types cell line)  ; a line is a row or a column

  (:predicates
    ; These change.
    (box-at ?c - cell)
    ; The player is where their row crosses their column. A solution may end anywhere, so
    ; at the start they are on every line at once.
    (player-on ?l - line)
    (unsettled)  ; a pull was just made, and "settle" comes next

    ; These describe the board.
    (adjacent ?from ?to - cell)
    (can-pull ?box ?to ?back - cell)  ; three cells in a straight line
    (landing ?c - cell ?row ?column - line)  ; a cell where the player can start or end a pull

    ; These come from analysing the board. Without them the domain prunes nothing.
    ; A deadlock pattern: after pulling ?box onto ?to with a box on ?a, the start is unreachable.
    (lost-with-1 ?box ?to ?a - cell)
    (use-one-position)
    (next-landing ?c ?next - cell)  ; the landings, in reading order

    ; Axioms derive these from the others, afresh in each state.
    (reach ?c - cell)
    (reach-before ?c - cell)
    (pointless ?box ?to - cell))

  (:functions (total-cost) - number)

  ; The player reaches their own cell, and every free cell beside one that they reach.
  (:derived (reach ?c - cell)
    (and (not (box-at ?c))
         (or (exists (?row ?column - line)
               (and (landing ?c ?row ?column) (player-on ?row) (player-on ?column)))
             (exists (?near - cell)
               (and (adjacent ?near ?c) (reach ?near))))))

  ; The player reaches a landing that comes before ?c in reading order. Only "settle" asks.
  (:derived (reach-before ?c - cell)
    (exists (?previous - cell)
      (and (next-landing ?previous ?c)
           (or (and (reach ?previous) (unsettled)) (reach-before ?previous)))))

  ; The pull would complete a deadlock pattern.
  (:derived (pointless ?box ?to - cell)
    (exists (?a - cell)
      (and (lost-with-1 ?box ?to ?a) (box-at ?a))))

  ; Walk to ?to, then:   $ @ _   becomes   _ $ @
  (:action walk-and-pull
    :parameters (?box ?to ?back - cell ?row ?column - line)
    :precondition (and (not (unsettled))
                       (can-pull ?box ?to ?back) (landing ?back ?row ?column)
                       (box-at ?box) (reach ?to) (not (box-at ?back))
                       (not (pointless ?box ?to)))
    :effect (and (not (box-at ?box)) (box-at ?to)
                 ; PDDL deletes before it adds.
                 (forall (?l - line) (not (player-on ?l)))
                 (player-on ?row) (player-on ?column)
                 (when (use-one-position) (unsettled))
                 (increase (total-cost) 1)))

  ; Normalise the player's position at no cost, to the first landing that they reach. States
  ; that differ only in where the player stands within one region then become the same state.
  (:action settle
    :parameters (?c - cell ?row ?column - line)
    :precondition (and (unsettled) (landing ?c ?row ?column)
                       (reach ?c) (not (reach-before ?c)))
    :effect (and (not (unsettled))
                 (forall (?l - line) (not (player-on ?l)))
                 (player-on ?row) (player-on ?column))))
