; Sokoban in which each box has a target of its own. The moves are the usual ones, but boxes are
; objects, so that a goal can say which box must stand where.

(define (domain own-targets)
  (:requirements :strips :typing)
  (:types cell direction box)
  (:predicates
    (player ?c - cell)
    (on ?b - box ?c - cell)
    (no-box ?c - cell)
    (next ?from ?to - cell ?d - direction))

  (:action walk
    :parameters (?from ?to - cell ?d - direction)
    :precondition (and (player ?from) (next ?from ?to ?d) (no-box ?to))
    :effect (and (not (player ?from)) (player ?to)))

  (:action push
    :parameters (?b - box ?from ?via ?to - cell ?d - direction)
    :precondition (and (player ?from) (on ?b ?via) (no-box ?to)
                       (next ?from ?via ?d) (next ?via ?to ?d))
    :effect (and (not (player ?from)) (player ?via)
                 (not (on ?b ?via)) (no-box ?via) (on ?b ?to) (not (no-box ?to)))))
