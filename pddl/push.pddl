; Sokoban, one action for each push.
;
; Walking is not planned. The derived predicate "reach" says where the player can get to, and
; the walks are filled in when the plan is mapped back to moves. States are far fewer than in
; step.pddl, and a cheapest plan is a solution with the fewest pushes.

(define (domain sokoban-push)
  (:requirements :adl :derived-predicates :action-costs)
  (:types cell line)  ; a line is a row or a column

  (:predicates
    ; These change.
    (box-at ?c - cell)
    ; The player is where their row crosses their column. A push does not know where the
    ; player came from, so it must delete every old position, and lines are fewer than cells.
    (player-on ?l - line)
    (unsettled)  ; a push was just made, and "settle" comes next

    ; These describe the board.
    (adjacent ?from ?to - cell)
    (can-push ?from ?box ?to - cell)  ; three cells in a straight line
    (landing ?c - cell ?row ?column - line)  ; a cell where the player can start or end a push
    (target ?c - cell)

    ; These come from analysing the board. Without them the domain prunes nothing.
    ; Deadlock patterns: pushing ?box onto ?to is a deadlock while boxes are on the other cells.
    (lost-with-1 ?box ?to ?a - cell)
    (lost-with-2 ?box ?to ?a ?b - cell)
    (lost-with-3 ?box ?to ?a ?b ?c - cell)
    (use-one-position)
    (next-landing ?c ?next - cell)  ; the landings, in reading order
    (use-corrals)
    (fill-before ?first ?then - cell)  ; the goal ordering of two targets

    ; Axioms derive these from the others, afresh in each state.
    (reach ?c - cell)
    (reach-before ?c - cell)
    (outside ?c - cell)
    (corral-unfinished)
    (pointless ?box ?to - cell)
    (waiting ?c - cell))

  (:functions (total-cost) - number)

  ; The player reaches their own cell, and every free cell beside one that they reach.
  (:derived (reach ?c - cell)
    (or (exists (?row ?column - line)
          (and (landing ?c ?row ?column) (player-on ?row) (player-on ?column)))
        (exists (?near - cell)
          (and (adjacent ?near ?c) (reach ?near) (not (box-at ?c))))))

  ; The player reaches a landing that comes before ?c in reading order. Only "settle" asks.
  (:derived (reach-before ?c - cell)
    (exists (?previous - cell)
      (and (next-landing ?previous ?c)
           (or (and (reach ?previous) (unsettled)) (reach-before ?previous)))))

  ; A PI-corral is floor that the player cannot reach, with the boxes that fence it in, when
  ; those boxes can only be pushed inwards and the player can make each such push now.
  ; "outside" holds for every cell that is in no PI-corral. Only pushes ask for it.
  (:derived (outside ?c - cell)
    (and (use-corrals)
         (or (and (reach ?c) (not (unsettled)))
             (exists (?near - cell)
               (and (adjacent ?near ?c) (outside ?near) (not (box-at ?c))))
             (exists (?from ?to - cell)
               (and (can-push ?from ?c ?to) (outside ?from)
                    (or (outside ?to)
                        (and (not (reach ?from)) (not (box-at ?to)))))))))

  ; A corral has a box off target, or an empty target. Its fence must be pushed some time,
  ; and that may as well be now. If it cannot be pushed, the state is a deadlock.
  (:derived (corral-unfinished)
    (exists (?c - cell)
      (and (use-corrals) (not (outside ?c))
           (or (and (box-at ?c) (not (target ?c)))
               (and (target ?c) (not (box-at ?c)))))))

  ; The push would complete a deadlock pattern.
  (:derived (pointless ?box ?to - cell)
    (or (exists (?a - cell)
          (and (lost-with-1 ?box ?to ?a) (box-at ?a)))
        (exists (?a ?b - cell)
          (and (lost-with-2 ?box ?to ?a ?b) (box-at ?a) (box-at ?b)))
        (exists (?a ?b ?c - cell)
          (and (lost-with-3 ?box ?to ?a ?b ?c) (box-at ?a) (box-at ?b) (box-at ?c)))))

  ; A target is empty, or one that comes before it is. "No target is waiting" is the same goal
  ; as "a box on every target", but a box that blocks a goal room's door does not count as progress.
  (:derived (waiting ?c - cell)
    (and (target ?c)
         (or (not (box-at ?c))
             (exists (?first - cell) (and (fill-before ?first ?c) (waiting ?first))))))

  ; Walk to ?from, then:   @ $ _   becomes   _ @ $
  (:action walk-and-push
    :parameters (?from ?box ?to - cell ?row ?column - line)
    :precondition (and (not (unsettled))
                       (can-push ?from ?box ?to) (landing ?box ?row ?column)
                       (reach ?from) (box-at ?box) (not (box-at ?to))
                       (not (pointless ?box ?to))
                       (not (and (corral-unfinished) (outside ?box))))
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
