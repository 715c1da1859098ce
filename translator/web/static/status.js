// The line beside Solve and Hint. It has the planner's answer, or else says how the game stands.
import { byId } from "../shared/dom.js";
import { domains } from "./domains.js";
import { game } from "./game.js";
import { button, countOf } from "./page.js";
import { subject } from "./subject.js";
import { view } from "./view.js";

const HELP = "Play with the arrow keys, or choose a tool and draw.";

// A message is { text, kind, offers }. Its kind is a style, and its offers are actions by name.
let answer = null;

export function say(message) {
  answer = message;
  show();
}

function ofOwnPlay(play) {
  if (!play) return { text: game.played ? `Actions: ${game.played}` : HELP };
  const count = countOf(play.applied, "action");
  if (play.applied < game.played)
    return {
      text: `Your PDDL now allows only the first ${count} that you played.`,
      kind: "warning",
    };
  if (play.isWon) return { text: `The goal holds, after ${count}.`, kind: "good" };
  if (!play.actions.length)
    return { text: "This cannot be won: no action applies.", kind: "alert" };
  return { text: game.played ? `Actions: ${game.played}` : `${HELP} Any action is in the list.` };
}

function ofGame() {
  const { levelFault, noBoard } = view.unless("level");
  const { deadlock, play } = view.unless("level", "position", "game");
  if (levelFault) return { text: `This is not a level yet: ${levelFault.error}.`, kind: "alert" };
  if (noBoard) return { text: `There is nothing to draw, since ${noBoard}.`, kind: "warning" };
  if (subject.isGiven && !game.rows.join("").trim())
    return { text: "The board appears when the domain and the problem have been read." };
  if (domains.hasOwnRules) return ofOwnPlay(play);
  if (deadlock) return { text: `This cannot be won: ${deadlock.text}.`, kind: "alert" };
  if (game.isWon && game.played)
    return { text: `Won, in ${countOf(game.played, "move")}.`, kind: "good" };
  return { text: game.played ? `Moves: ${game.played}` : HELP };
}

function show() {
  const { text, kind = "", offers = {} } = answer ?? ofGame();
  byId("message").value = text;
  byId("said").className = kind;
  // A button that is replaced between press and release would lose its click.
  const names = Object.keys(offers);
  if (String(names) !== String([...byId("offers").children].map((each) => each.textContent)))
    byId("offers").replaceChildren(
      ...names.map((name) => button(name, () => answer.offers[name]())),
    );
}

export function setUpStatus() {
  for (const source of [game, view]) source.addEventListener("changed", show);
  show();
}
