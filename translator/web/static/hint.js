// The planner's advice from where the player stands, and the line that says how things are.
import { byId } from "../shared/dom.js";
import { afterMove, ahead, MOVES } from "../shared/rules.js";
import { listen } from "./api.js";
import { board } from "./editor.js";
import { game } from "./game.js";

let asking = null;
// The rest of the planner's solution, for each position along it.
const advice = new Map();

export function say(text, isGood = false) {
  byId("state").value = text;
  byId("state").classList.toggle("good", isGood);
}

function show() {
  asking?.abort();
  const moves = game.states.length - 1;
  const rest = advice.get(JSON.stringify(game.state));
  board.overlay("hint", []);
  if (game.isWon && moves) return say(`Won, in ${moves} move${moves === 1 ? "" : "s"}.`, true);
  if (!rest)
    return say(moves ? `Moves: ${moves}` : "Play with the arrow keys, or choose a tool and draw.");
  const next = MOVES[rest[0].toLowerCase()];
  board.overlay("hint", [[...ahead(game.state.player, rest[0]), next.arrow]]);
  say(
    `Hint: ${next.name}. The planner wins from here in ${rest.length}: ${rest.slice(0, 40)}${rest.length > 40 ? "…" : ""}`,
  );
}

function hear({ result, progress }) {
  if (!result) return say(`Asking the planner: ${progress}`);
  if (result.status !== "solved") return say(`No hint (${result.status}): ${result.message}`);
  let state = game.state;
  for (const [at, letter] of [...result.solution].entries()) {
    advice.set(JSON.stringify(state), result.solution.slice(at));
    state = afterMove(game.rows, state, letter);
  }
  asking = null;
  show();
}

export function setUpHints() {
  game.addEventListener("drawn", () => advice.clear());
  game.addEventListener("changed", show);
  byId("ask").onclick = () => {
    asking?.abort();
    asking = new AbortController();
    const { signal } = asking;
    say("Asking the planner…");
    listen("hint", { rows: game.position }, signal, hear).catch(
      (error) => signal.aborted || say(error.message),
    );
  };
  show();
}
