; Sokoban by macro moves: lift a box, and put it down anywhere that it can be pushed to.
;
; Neither walks nor single pushes are planned. Derived predicates say where the player can walk
; and where the lifted box can be taken, and the moves are filled in afterwards. The goal is
; written so that counting its false atoms measures progress. docs/packing.md has pictures.
;
; Nothing here says that a box is pushed. With other "can-shift" facts it is pulled, from the
; targets back to the start, and then the plan begins with "rewind".

(define (domain sokoban-pack)
  (:requirements :adl :derived-predicates :action-costs)
  (:types cell side line anchor way step
          packing-point region-point stuck-point burden-point deadlock-point)
  (:constants up down left right here - side
              shore islands - anchor  ; the outer wall, and some of the others
              wall - cell)  ; stands for every wall, and holds a box that never moves

  (:predicates
    ; These change. The box that was moved last is where its row crosses its column.
    (box-at ?c - cell)
    (marked ?l - line)
    (player-side ?s - side)  ; where the player can be, beside that box
    (lifted)
    (postponed)
    (unwound)
    (paid)
    (stopped)

    ; These describe the board. Each region of floor on which no box rests is a single object.
    (crossing ?c - cell ?row ?column - line)
    (adjacent ?from ?to - cell)
    (beside ?c - cell ?s - side ?near - cell)
    (around ?c ?above ?below ?to-left ?to-right - cell)
    (square ?c ?above ?to-left ?diagonal - cell)  ; a 2x2 block
    (place ?c - cell)  ; a box can rest here
    (target ?c - cell)
    ; With the player on side ?s, a box goes from ?c to ?to, if there is none on ?room.
    (can-shift ?c - cell ?s - side ?to ?room - cell)
    ; The player gets to another side of a box round its corner, or else by a longer way.
    (can-turn ?c - cell ?from ?to - side ?corner ?near - cell)
    (detour ?c - cell ?from ?to - side ?near - cell ?w - way)
    ; The two sides cut the ring of cells about the box into an inner arc and an outer one.
    (arcs ?w - way ?a - anchor ?i1 ?i2 ?i3 ?i4 ?i5 ?o1 ?o2 ?o3 ?o4 ?o5 - cell)
    (solid ?c - cell)          ; a place, or a piece of wall
    (touches ?c ?near - cell)  ; at a side or at a corner
    (holds ?a - anchor ?wall - cell)
    (last-stand ?c - cell)  ; backwards, the player may begin here
    (home ?c - cell)        ; in the end, the player must be able to walk here

    ; These come from analysing the board.
    (fills ?s - step ?c - cell)     ; the packing order: each step puts a box on a cell
    (before ?first ?then - step)
    (moves-on ?s - step ?c - cell)  ; the step only parks its box, which later goes to ?c
    (burdens ?c - cell ?p - burden-point)  ; a box on ?c costs this point of penalty
    (for-pockets ?p - region-point)  ; this point counts only floor that is out of reach
    (lost-with ?c - cell ?s - side ?other - cell)  ; a deadlock of two boxes, if ?c is shifted
    ; A player on ?stand can move the box on ?c if ?room is free, unless it is lost with an ?other.
    (can-clear ?c ?stand ?room ?other1 ?other2 ?other3 - cell)
    (use-frozen)
    (use-corrals)
    (use-postponing)
    (use-stopping)

    ; Axioms derive these from the others, afresh in each state.
    (at ?c - cell) (reach ?c - cell) (movable ?c - cell)
    (carry ?c - cell ?s - side) (carried-to ?c - cell)
    (tied ?c - cell ?a - anchor) (loose ?c - cell ?a - anchor) (open ?w - way)
    (pointless ?c - cell ?s - side)
    (clearable ?c - cell) (enterable ?c - cell) (frozen)
    (outside ?c - cell) (corral-unfinished) (can-wait ?c - cell)
    (relieved ?s - step) (waiting ?s - step) (early ?s - step) (due ?c - cell) (deliverable)
    (unfinished)
    (unpacked ?s - step ?p - packing-point) (idle ?p - packing-point)
    (nook ?c - cell ?p - region-point) (bend ?c - cell ?p - region-point)
    (stuck ?c - cell ?p - stuck-point) (burdened ?c - cell ?p - burden-point)
    (deadlocked ?p - deadlock-point))

  (:functions (total-cost) - number)

  ; ---- Walking ----

  (:derived (at ?c - cell)
    (exists (?row ?column - line)
      (and (crossing ?c ?row ?column) (marked ?row) (marked ?column))))

  (:derived (reach ?c - cell)
    (or (exists (?box - cell ?s - side) (and (beside ?box ?s ?c) (at ?box) (player-side ?s)))
        (exists (?near - cell) (and (adjacent ?near ?c) (reach ?near) (not (box-at ?c))))))

  ; The player can move this box. The box that was just put down counts only from a new side.
  (:derived (movable ?c - cell)
    (exists (?s - side ?stand ?to ?room - cell)
      (and (can-shift ?c ?s ?to ?room) (beside ?c ?s ?stand)
           (reach ?stand) (not (box-at ?room))
           (not (and (at ?c) (player-side ?s))))))

  ; ---- Macro moves: the lifted box can be taken to ?c, with the player on side ?s of it ----

  (:derived (carry ?c - cell ?s - side)
    (or (exists (?near - cell) (and (beside ?c ?s ?near) (at ?c) (player-side ?s) (lifted)))
        (exists (?from ?room - cell)
          (and (can-shift ?from ?s ?c ?room) (carry ?from ?s)
               (not (box-at ?c)) (not (box-at ?room)) (not (pointless ?from ?s))))
        (exists (?other - side ?corner ?near - cell)
          (and (can-turn ?c ?other ?s ?corner ?near) (carry ?c ?other)
               (not (box-at ?corner)) (not (box-at ?near))))
        (exists (?other - side ?near - cell ?w - way)
          (and (detour ?c ?other ?s ?near ?w) (carry ?c ?other) (open ?w) (not (box-at ?near))))))

  ; To put the box back as it was would change nothing.
  (:derived (carried-to ?c - cell)
    (exists (?s - side) (and (carry ?c ?s) (not (and (at ?c) (player-side ?s))))))

  ; Walls and boxes that touch are one obstacle. The player can walk round the inner arc unless
  ; an obstacle joins it to the outer arc. None does if only the outer arc is tied to an anchor.
  (:derived (tied ?c - cell ?a - anchor)
    (or (holds ?a ?c)
        (exists (?near - cell) (and (touches ?near ?c) (tied ?near ?a) (box-at ?c)))))

  (:derived (loose ?c - cell ?a - anchor) (and (solid ?c) (box-at ?c) (not (tied ?c ?a))))

  (:derived (open ?w - way)
    (exists (?a - anchor ?i1 ?i2 ?i3 ?i4 ?i5 ?o1 ?o2 ?o3 ?o4 ?o5 - cell)
      (and (arcs ?w ?a ?i1 ?i2 ?i3 ?i4 ?i5 ?o1 ?o2 ?o3 ?o4 ?o5)
           (not (tied ?i1 ?a)) (not (tied ?i2 ?a)) (not (tied ?i3 ?a))
           (not (tied ?i4 ?a)) (not (tied ?i5 ?a))
           (not (loose ?o1 ?a)) (not (loose ?o2 ?a)) (not (loose ?o3 ?a))
           (not (loose ?o4 ?a)) (not (loose ?o5 ?a)))))

  ; ---- Deadlocks ----

  (:derived (pointless ?c - cell ?s - side)
    (exists (?other - cell) (and (lost-with ?c ?s ?other) (box-at ?other))))

  ; Freeze deadlocks: let each box vanish as soon as the player can get to it and move it. The
  ; position is lost if a box remains off target, or an empty target remains out of reach.
  (:derived (clearable ?c - cell)
    (or (not (box-at ?c))
        (exists (?stand ?room ?other1 ?other2 ?other3 - cell)
          (and (can-clear ?c ?stand ?room ?other1 ?other2 ?other3)
               (enterable ?stand) (clearable ?room)
               (clearable ?other1) (clearable ?other2) (clearable ?other3)))))

  (:derived (enterable ?c - cell)
    (or (and (reach ?c) (not (lifted)))
        (exists (?near - cell) (and (adjacent ?near ?c) (enterable ?near) (clearable ?c)))))

  (:derived (frozen)
    (exists (?c - cell)
      (and (use-frozen) (not (lifted))
           (or (and (place ?c) (not (target ?c)) (not (clearable ?c)))
               (and (or (target ?c) (home ?c)) (not (box-at ?c)) (not (enterable ?c)))))))

  ; PI-corrals are as in push.pddl: "outside" holds for every cell that is in no PI-corral.
  (:derived (outside ?c - cell)
    (and (use-corrals)
         (or (and (reach ?c) (not (lifted)))
             (exists (?near - cell) (and (adjacent ?near ?c) (outside ?near) (not (box-at ?c))))
             (exists (?s - side ?stand ?to ?room - cell)
               (and (can-shift ?c ?s ?to ?room) (beside ?c ?s ?stand) (outside ?stand)
                    (or (outside ?to) (and (not (reach ?stand)) (not (box-at ?to)))))))))

  (:derived (corral-unfinished)
    (exists (?c - cell)
      (and (use-corrals) (place ?c) (not (outside ?c))
           (or (and (box-at ?c) (not (target ?c))) (and (target ?c) (not (box-at ?c)))))))

  (:derived (can-wait ?c - cell) (and (place ?c) (corral-unfinished) (outside ?c)))

  ; ---- The packing order ----

  ; A parking step no longer needs its box once that has moved on, or is about to.
  (:derived (relieved ?s - step)
    (or (exists (?c - cell) (and (moves-on ?s ?c) (box-at ?c)))
        (exists (?parked ?c - cell)
          (and (or (fills ?s ?parked) (moves-on ?s ?parked)) (at ?parked)
               (moves-on ?s ?c) (carried-to ?c)))))

  (:derived (early ?s - step) (exists (?first - step) (and (before ?first ?s) (waiting ?first))))

  (:derived (waiting ?s - step)
    (or (early ?s)
        (exists (?c - cell) (and (fills ?s ?c) (not (box-at ?c)) (not (relieved ?s))))))

  (:derived (due ?c - cell)
    (exists (?s - step) (and (fills ?s ?c) (waiting ?s) (not (early ?s)))))

  (:derived (deliverable)
    (exists (?c - cell) (and (due ?c) (carried-to ?c) (not (at ?c)) (not (postponed)))))

  ; ---- The goal. Once every target holds a box, or after "stop", all the goal atoms hold. ----
  ; Each atom stands once for each point of its weight, so the goal count is a sum of features.

  (:derived (unfinished)
    (exists (?c - cell)
      (and (not (stopped))
           (or (and (target ?c) (not (box-at ?c))) (and (home ?c) (not (reach ?c)))))))

  ; Count each packing step that is not done, and one more unless the lifted box can do one.
  (:derived (unpacked ?s - step ?p - packing-point) (and (waiting ?s) (not (stopped))))
  (:derived (idle ?p - packing-point) (and (unfinished) (not (deliverable))))

  ; A nook is a convex corner of the free floor, and a bend is a concave one. Nooks minus bends is
  ; the floor's Euler number: its regions minus its loops. So a box in a doorway costs a point,
  ; whether it cuts a room off or only makes the way there longer.
  (:derived (nook ?c - cell ?p - region-point)
    (exists (?above ?to-left ?diagonal - cell)
      (and (square ?c ?above ?to-left ?diagonal) (unfinished)
           (not (box-at ?c)) (box-at ?above) (box-at ?to-left)
           (not (and (for-pockets ?p) (reach ?c))))))
  (:derived (bend ?c - cell ?p - region-point)
    (exists (?above ?to-left ?diagonal - cell)
      (and (square ?c ?above ?to-left ?diagonal)
           (or (not (unfinished))
               (and (not (box-at ?c)) (not (box-at ?above)) (not (box-at ?to-left))
                    (box-at ?diagonal) (not (and (for-pockets ?p) (reach ?c))))))))

  (:derived (stuck ?c - cell ?p - stuck-point)
    (and (place ?c) (not (target ?c)) (box-at ?c) (not (movable ?c)) (not (at ?c)) (not (stopped))))

  (:derived (burdened ?c - cell ?p - burden-point)
    (and (burdens ?c ?p) (box-at ?c) (not (stopped))))

  (:derived (deadlocked ?p - deadlock-point) (and (frozen) (not (stopped))))

  ; ---- Actions ----

  (:action lift
    :parameters (?c ?above ?below ?to-left ?to-right - cell ?row ?column - line)
    :precondition (and (around ?c ?above ?below ?to-left ?to-right) (crossing ?c ?row ?column)
                       (not (lifted)) (box-at ?c) (movable ?c) (not (frozen)) (not (can-wait ?c)))
    :effect (and (lifted) (not (box-at ?c))
                 ; PDDL deletes before it adds.
                 (forall (?l - line) (not (marked ?l))) (marked ?row) (marked ?column)
                 (forall (?s - side) (not (player-side ?s)))
                 (when (reach ?above) (player-side up))
                 (when (reach ?below) (player-side down))
                 (when (reach ?to-left) (player-side left))
                 (when (reach ?to-right) (player-side right))))

  ; A step of the packing order costs nothing.
  (:action deliver
    :parameters (?c - cell ?row ?column - line)
    :precondition (and (crossing ?c ?row ?column) (deliverable) (due ?c) (carried-to ?c))
    :effect (and (box-at ?c) (not (lifted))
                 (forall (?l - line) (not (marked ?l))) (marked ?row) (marked ?column)
                 (forall (?s - side)
                   (and (not (player-side ?s)) (when (carry ?c ?s) (player-side ?s))))))

  ; A lazy search ranks a state by its parent. Without this action between them, every way to
  ; park a box that could be delivered would look as good as the delivery.
  (:action postpone
    :parameters ()
    :precondition (and (use-postponing) (deliverable))
    :effect (postponed))

  ; Leaving a box anywhere else costs 1.
  (:action park
    :parameters (?c - cell ?row ?column - line)
    :precondition (and (crossing ?c ?row ?column) (place ?c) (not (deliverable)) (carried-to ?c))
    :effect (and (box-at ?c) (not (lifted)) (not (postponed))
                 (forall (?l - line) (not (marked ?l))) (marked ?row) (marked ?column)
                 (forall (?s - side)
                   (and (not (player-side ?s)) (when (carry ?c ?s) (player-side ?s))))
                 (increase (total-cost) 1)))

  ; A search for a waypoint may stop short of the goal. The high cost of paying for that lets an
  ; open list hold back every such plan but those that end in a good state.
  (:action pay
    :parameters ()
    :precondition (and (use-stopping) (not (paid)))
    :effect (and (paid) (increase (total-cost) 100000000)))

  (:action stop
    :parameters ()
    :precondition (and (paid) (not (frozen)))
    :effect (stopped))

  ; A solution may end with the player anywhere, so a plan that runs backwards first says where.
  (:action rewind
    :parameters (?c - cell ?row ?column - line)
    :precondition (and (unwound) (last-stand ?c) (crossing ?c ?row ?column))
    :effect (and (not (unwound)) (marked ?row) (marked ?column) (player-side here))))
