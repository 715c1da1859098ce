// The facts of one cell: the pinned one, or else the one that is pointed at.
import { byId, reveal } from "../shared/dom.js";
import { cellsNamedIn, sameCell } from "../shared/rules.js";
import { board } from "./editor.js";
import { shelf } from "./shelf.js";

const HELP =
  "Point at a cell to see its facts, and click or tap to pin it. Point at a fact to see its cells.";

let problem = "";
let [pointed, pinned] = [null, null];

export function showFacts(latest = problem) {
  problem = latest;
  const cell = pinned ?? pointed;
  const isAbout = (text) => cell && cellsNamedIn(text).some((each) => sameCell(each, cell));
  const [init, goal] = problem
    .replace(/;.*/g, "")
    .split(/\(:goal/i)
    .map((part) => (part.match(/(\(not )?\([^():]*\)\)?/g) ?? []).filter(isAbout));
  const tidy = (facts) =>
    facts.map((fact) => (fact.startsWith("(not ") ? fact : fact.replace("))", ")"))).join(" ");
  const lines = cell && [
    `r${cell[0]}c${cell[1]}${pinned ? ", pinned" : ""}: ${tidy(init) || "no facts"}`,
    goal?.length ? `In the goal: ${tidy(goal)}` : "",
  ];
  byId("facts").textContent = lines ? lines.join("\n") : HELP;
  for (const fact of byId("code").querySelectorAll(".fact"))
    fact.classList.toggle("lit", Boolean(isAbout(fact.textContent)));
  board.overlay("named", cell ? [cell] : []);
}

function point(cell) {
  if (String(cell) === String(pointed)) return;
  pointed = cell;
  if (!pinned) showFacts();
}

// `showProblem` brings the problem to the front, so that it can be scrolled to the cell's facts.
export function setUpFacts(showProblem) {
  board.element.addEventListener("point", ({ detail }) => point(detail));
  board.element.onpointerleave = () => point(null);
  board.element.addEventListener("pin", ({ detail }) => {
    pinned = String(detail) === String(pinned) ? null : detail;
    if (pinned) showProblem();
    showFacts();
    const first = pinned && byId("code").querySelector(".lit");
    if (first) reveal(byId("code"), first);
  });
  shelf.addEventListener("opened", () => {
    pinned = null;
  });
  byId("code").onpointerover = ({ target }) => {
    const fact = target.closest(".fact") ?? target.closest(".cell");
    board.overlay("named", fact ? cellsNamedIn(fact.textContent) : pinned ? [pinned] : []);
  };
  byId("code").onpointerleave = () => board.overlay("named", pinned ? [pinned] : []);
}
