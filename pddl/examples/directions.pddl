; Sokoban in the style of the planning competitions: directions and boxes are objects, and only
; pushes cost anything. Its problems come from directions.pddl.jinja, which is beside it.
;
; An action is one move, in the direction from the first cell that it names to the second.

(define (domain sokoban-directions)
  (:requirements :strips :typing :action-costs :negative-preconditions)
  (:types cell direction box)

  (:predicates
    ; These change.
    (player ?c - cell)
    (on ?b - box ?c - cell)
    (occupied ?c - cell)  ; by any box

    ; This describes the board.
    (leads ?d - direction ?from ?to - cell))

  (:functions (total-cost) - number)

  (:action walk
    :parameters (?d - direction ?from ?to - cell)
    :precondition (and (player ?from) (leads ?d ?from ?to) (not (occupied ?to)))
    :effect (and (not (player ?from)) (player ?to)))

  ; Both steps have one direction, which keeps the three cells in a line.
  (:action push
    :parameters (?b - box ?d - direction ?from ?via ?to - cell)
    :precondition (and (player ?from) (on ?b ?via) (not (occupied ?to))
                       (leads ?d ?from ?via) (leads ?d ?via ?to))
    :effect (and (not (player ?from)) (player ?via)
                 (not (on ?b ?via)) (not (occupied ?via))
                 (on ?b ?to) (occupied ?to)
                 (increase (total-cost) 1))))
