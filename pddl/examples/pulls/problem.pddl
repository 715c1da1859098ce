;    c 012345
;   r0 ######
;   r1 #$  @#
;   r2 # #  #
;   r3 #   .#
;   r4 ######
;
; # wall   @ player   $ box   . target   * box on target   + player on target

(define (problem room)
  (:domain pulls)
  (:objects
    r1c1 r1c2 r1c3 r1c4 r2c1 r2c3 r2c4 r3c1 r3c2 r3c3 r3c4 - cell
    up down left right - direction)
  (:init
    (player r1c4) (box r1c1)
    (no-box r1c2) (no-box r1c3) (no-box r1c4) (no-box r2c1) (no-box r2c3) (no-box r2c4)
    (no-box r3c1) (no-box r3c2) (no-box r3c3) (no-box r3c4)
    (next r2c1 r1c1 up) (next r2c3 r1c3 up) (next r2c4 r1c4 up) (next r3c1 r2c1 up)
    (next r3c3 r2c3 up) (next r3c4 r2c4 up) (next r1c1 r2c1 down) (next r1c3 r2c3 down)
    (next r1c4 r2c4 down) (next r2c1 r3c1 down) (next r2c3 r3c3 down) (next r2c4 r3c4 down)
    (next r1c2 r1c1 left) (next r1c3 r1c2 left) (next r1c4 r1c3 left) (next r2c4 r2c3 left)
    (next r3c2 r3c1 left) (next r3c3 r3c2 left) (next r3c4 r3c3 left) (next r1c1 r1c2 right)
    (next r1c2 r1c3 right) (next r1c3 r1c4 right) (next r2c3 r2c4 right) (next r3c1 r3c2 right)
    (next r3c2 r3c3 right) (next r3c3 r3c4 right))
  (:goal (and (box r3c4))))
