// What a replay shows in turn. In a frame, `move` counts the moves made since the level's start,
// `step` is the action at hand, and `done` says whether that has had its effect yet.

export function framesForwards(moves, steps) {
  const frames = [{ move: 0 }];
  const walkTo = (end, step) => {
    for (let move = frames.at(-1).move + 1; move <= end; move++)
      frames.push({ move, step, done: move === end });
  };
  for (const [step, { from, to }] of steps.entries()) {
    if (from === to) frames.push({ move: frames.at(-1).move, step, done: true });
    else walkTo(to, step);
  }
  walkTo(moves.length);
  return frames;
}

// A plan that runs from the won level to its start, in the planner's own order.
export function framesBackwards(moves, steps) {
  const frames = [{ move: moves.length }];
  const walkTo = (end, step) => {
    for (let move = frames.at(-1).move - 1; move >= end; move--)
      frames.push({ move, step, done: move === end });
  };
  for (const [step, { from, to }] of steps.entries()) {
    if (from === to) frames.push({ move: frames.at(-1).move, step, done: true });
    else walkTo(from + moves.slice(from, to).search(/[LURD]/), step);
  }
  walkTo(0);
  return frames;
}

// The same plan as it is played: its last action is undone first.
export function framesUndoing(moves, steps) {
  const frames = framesForwards(moves, []);
  for (const [step, { from, to }] of steps.entries()) {
    for (let move = from + 1; move <= to; move++)
      frames[move] = { move, step, undoes: true, done: move === to };
  }
  return frames;
}

const OPPOSITES = { u: "d", d: "u", l: "r", r: "l", U: "D", D: "U", L: "R", R: "L" };

// The moves that the frames show for each step. A move that is taken back is its opposite.
export function lettersByStep(moves, frames) {
  const letters = [];
  for (const [at, { move, step }] of frames.entries()) {
    const before = frames[at - 1]?.move ?? move;
    if (step === undefined || move === before) continue;
    letters[step] =
      (letters[step] ?? "") + (move > before ? moves[before] : OPPOSITES[moves[move]]);
  }
  return letters;
}
