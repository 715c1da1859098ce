; Sokoban with pulls: a player who steps away from a box may drag it along. No corner is dead.

(define (domain pulls)
  (:requirements :strips :typing)
  (:types cell direction)
  (:predicates
    (player ?c - cell)
    (box ?c - cell)
    (no-box ?c - cell)
    (next ?from ?to - cell ?d - direction))

  (:action walk
    :parameters (?from ?to - cell ?d - direction)
    :precondition (and (player ?from) (next ?from ?to ?d) (no-box ?to))
    :effect (and (not (player ?from)) (player ?to)))

  (:action push
    :parameters (?from ?via ?to - cell ?d - direction)
    :precondition (and (player ?from) (box ?via) (no-box ?to)
                       (next ?from ?via ?d) (next ?via ?to ?d))
    :effect (and (not (player ?from)) (player ?via)
                 (not (box ?via)) (no-box ?via) (box ?to) (not (no-box ?to))))

  (:action pull
    :parameters (?behind ?from ?to - cell ?d - direction)
    :precondition (and (player ?from) (box ?behind) (no-box ?to)
                       (next ?behind ?from ?d) (next ?from ?to ?d))
    :effect (and (not (player ?from)) (player ?to)
                 (not (box ?behind)) (no-box ?behind) (box ?from) (not (no-box ?from)))))
