// The level that is the board of the user's own problem. It follows the problem's text, and the
// problem is planned as given. Drawing on it makes it a level like any other.
import { byId } from "../shared/dom.js";
import { documents } from "./documents.js";
import { domains, nameIn } from "./domains.js";
import { chooseTool } from "./editor.js";
import { game } from "./game.js";
import { shelf } from "./shelf.js";
import { subject } from "./subject.js";
import { view } from "./view.js";

export function openOwnBoard() {
  const { id, second } = domains.chosen;
  const known = documents.list("levels").find(({ levels }) => levels[0]?.problemOf === id);
  const name = nameIn(second, "problem") ?? "problem";
  if (known) shelf.open(known.id);
  else shelf.add(name, [{ name, rows: [" "], problemOf: id }]);
  chooseTool("play");
}

function follow() {
  const { rows } = view.current;
  if (!rows || !subject.isGiven) return;
  if (game.rows.join("").trim())
    return game.draw(rows, { keeps: { problemOf: domains.chosen.id } });
  shelf.change({ rows }); // the empty board before it is nothing to go back to
  game.redraw();
}

function offer() {
  byId("own-board").hidden = !domains.hasProblem || subject.isGiven;
}

export function setUpOwnBoard() {
  byId("own-board").onclick = openOwnBoard;
  view.addEventListener("changed", () => queueMicrotask(follow));
  subject.addEventListener("changed", offer);
  domains.addEventListener("copied", ({ detail }) => {
    if (shelf.level.problemOf === detail) shelf.change({ problemOf: domains.chosen.id });
  });
  offer();
}
