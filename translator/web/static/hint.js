// The planner's advice from where the player stands, and the line that says how things are.
import { byId } from "../shared/dom.js";
import { afterMove, ahead, MOVES } from "../shared/rules.js";
import { Question } from "./answers.js";
import { listen } from "./api.js";
import { board } from "./editor.js";
import { game } from "./game.js";
import { countOf } from "./page.js";
import { openResult } from "./result.js";
import { shelf } from "./shelf.js";

let asking = null;
// The rest of the planner's solution, for each position along it.
const advice = new Map();

export function say(text, isGood = false) {
  byId("state").value = text;
  byId("state").classList.toggle("good", isGood);
}

function show() {
  asking?.abort();
  const moves = game.moves.length;
  const rest = advice.get(JSON.stringify(game.state));
  board.overlay("hint", []);
  if (game.isWon && moves) return say(`Won, in ${countOf(moves, "move")}.`, true);
  if (!rest)
    return say(moves ? `Moves: ${moves}` : "Play with the arrow keys, or choose a tool and draw.");
  const next = MOVES[rest[0].toLowerCase()];
  board.overlay("hint", [[...ahead(game.state.player, rest[0]), next.arrow]]);
  say(
    `Hint: ${next.name}. The planner wins from here in ${rest.length}: ${rest.slice(0, 40)}${rest.length > 40 ? "…" : ""}`,
  );
}

// The planner is asked from where the player stands. Any change of the position ends the request.
function askPlanner(onSolved) {
  asking?.abort();
  asking = new AbortController();
  const { signal } = asking;
  const hear = ({ result, progress, id }) => {
    if (signal.aborted) return;
    if (!result) return say(`Asking the planner: ${progress ?? "starting"}`);
    if (result.status !== "solved") return say(`No solution (${result.status}): ${result.message}`);
    asking = null;
    onSolved(result.solution, id);
  };
  hear({});
  listen("hint", { rows: game.position }, signal, hear).catch(
    (error) => signal.aborted || say(error.message),
  );
}

function hint(solution) {
  let state = game.state;
  for (const [at, letter] of [...solution].entries()) {
    advice.set(JSON.stringify(state), solution.slice(at));
    state = afterMove(game.rows, state, letter);
  }
  show();
}

function solved(solution, id) {
  shelf.change({ solution: game.moves + solution });
  say(
    `The planner wins from here in ${countOf(solution.length, "move")}. Its replay is below.`,
    true,
  );
  const origin = { level: shelf.level, question: new Question("level") };
  openResult(id, "Solved with the preset auto", origin, { forwards: true });
}

export function setUpHints() {
  game.addEventListener("drawn", () => advice.clear());
  game.addEventListener("changed", show);
  byId("ask").onclick = () => askPlanner(hint);
  byId("solve").onclick = () => askPlanner(solved);
}
