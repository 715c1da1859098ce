;    c 0123456
;   r0 #######
;   r1 #     #
;   r2 #@$ . #
;   r3 # $ . #
;   r4 #     #
;   r5 #######
;
; # wall   @ player   $ box   . target   * box on target   + player on target

(define (problem room)
  (:domain own-targets)
  (:objects
    r1c1 r1c2 r1c3 r1c4 r1c5 r2c1 r2c2 r2c3 r2c4 r2c5 r3c1 r3c2 r3c3 r3c4 r3c5 r4c1 r4c2 r4c3
    r4c4 r4c5 - cell
    up down left right - direction
    box1 box2 - box)
  (:init
    (player r2c1) (on box1 r2c2) (on box2 r3c2)
    (no-box r1c1) (no-box r1c2) (no-box r1c3) (no-box r1c4) (no-box r1c5) (no-box r2c1)
    (no-box r2c3) (no-box r2c4) (no-box r2c5) (no-box r3c1) (no-box r3c3) (no-box r3c4)
    (no-box r3c5) (no-box r4c1) (no-box r4c2) (no-box r4c3) (no-box r4c4) (no-box r4c5)
    (next r2c1 r1c1 up) (next r2c2 r1c2 up) (next r2c3 r1c3 up) (next r2c4 r1c4 up)
    (next r2c5 r1c5 up) (next r3c1 r2c1 up) (next r3c2 r2c2 up) (next r3c3 r2c3 up)
    (next r3c4 r2c4 up) (next r3c5 r2c5 up) (next r4c1 r3c1 up) (next r4c2 r3c2 up)
    (next r4c3 r3c3 up) (next r4c4 r3c4 up) (next r4c5 r3c5 up) (next r1c1 r2c1 down)
    (next r1c2 r2c2 down) (next r1c3 r2c3 down) (next r1c4 r2c4 down) (next r1c5 r2c5 down)
    (next r2c1 r3c1 down) (next r2c2 r3c2 down) (next r2c3 r3c3 down) (next r2c4 r3c4 down)
    (next r2c5 r3c5 down) (next r3c1 r4c1 down) (next r3c2 r4c2 down) (next r3c3 r4c3 down)
    (next r3c4 r4c4 down) (next r3c5 r4c5 down) (next r1c2 r1c1 left) (next r1c3 r1c2 left)
    (next r1c4 r1c3 left) (next r1c5 r1c4 left) (next r2c2 r2c1 left) (next r2c3 r2c2 left)
    (next r2c4 r2c3 left) (next r2c5 r2c4 left) (next r3c2 r3c1 left) (next r3c3 r3c2 left)
    (next r3c4 r3c3 left) (next r3c5 r3c4 left) (next r4c2 r4c1 left) (next r4c3 r4c2 left)
    (next r4c4 r4c3 left) (next r4c5 r4c4 left) (next r1c1 r1c2 right) (next r1c2 r1c3 right)
    (next r1c3 r1c4 right) (next r1c4 r1c5 right) (next r2c1 r2c2 right) (next r2c2 r2c3 right)
    (next r2c3 r2c4 right) (next r2c4 r2c5 right) (next r3c1 r3c2 right) (next r3c2 r3c3 right)
    (next r3c3 r3c4 right) (next r3c4 r3c5 right) (next r4c1 r4c2 right) (next r4c2 r4c3 right)
    (next r4c3 r4c4 right) (next r4c4 r4c5 right))
  (:goal (and (on box1 r3c4) (on box2 r2c4))))
