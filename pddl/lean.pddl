; Sokoban, one action for each move: step.pddl, without the parts that slow the translator.
;
; There are no types, since every object is a cell. There is no "clear", since preconditions may
; say "not". A cell that no box can reach then has no fact that changes, and a task is translated
; in half the time. Read step.pddl first: every planner accepts that one.

(define (domain sokoban-lean)
  (:requirements :strips :negative-preconditions)

  (:predicates
    ; These change.
    (player-at ?c)
    (box-at ?c)

    ; These describe the board, and never change.
    (adjacent ?from ?to)
    (can-push ?from ?box ?to))

  ;  @ _   becomes   _ @
  (:action walk
    :parameters (?from ?to)
    :precondition (and (player-at ?from) (adjacent ?from ?to) (not (box-at ?to)))
    :effect (and (not (player-at ?from)) (player-at ?to)))

  ;  @ $ _   becomes   _ @ $
  (:action shove
    :parameters (?from ?box ?to)
    :precondition (and (player-at ?from) (can-push ?from ?box ?to)
                       (box-at ?box) (not (box-at ?to)))
    :effect (and (not (player-at ?from)) (player-at ?box) (not (box-at ?box)) (box-at ?to))))
