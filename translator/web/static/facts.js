// The facts of one cell: the pinned one, or else the one that is pointed at.
import { byId, html, reveal } from "../shared/dom.js";
import { sameCell } from "../shared/rules.js";
import { board } from "./editor.js";
import { cellsOfAtoms, showTab } from "./pddl.js";
import { shelf } from "./shelf.js";
import { view } from "./view.js";

const HELP =
  "Point at a cell for its facts, or at a fact for its cells. A click pins a cell. " +
  "By keyboard, Shift and an arrow point, and P pins.";

let [pointed, pinned] = [null, null];

function describe(cell, [init, goal]) {
  const { facts, noFacts } = view.latest;
  if (!facts) return [noFacts ?? "There are no facts to show, since there is no problem."];
  const [ours, theirs] = [`r${cell[0]}c${cell[1]}`, facts.names[cell]];
  const name = theirs && theirs !== ours ? `${theirs} (${ours})` : ours;
  const listed = (literals) =>
    literals.flatMap(([atom, isNegated]) => [
      " ",
      html("span", {}, isNegated ? `(not ${atom})` : atom),
    ]);
  return [
    `${name}${pinned ? ", pinned" : ""}:`,
    ...(init.length ? listed(init) : [" no fact of :init names it"]),
    ...(goal.length ? ["\nIn the goal:", ...listed(goal)] : []),
  ];
}

function showFacts() {
  const cell = pinned ?? pointed;
  const isAbout = ([, , cells]) => cell && cells.some((each) => sameCell(each, cell));
  const found = ["init", "goal"].map((key) => view.latest.facts?.[key].filter(isAbout) ?? []);
  const atoms = new Set(found.flat().map(([atom]) => atom));
  byId("facts").replaceChildren(...(cell ? describe(cell, found) : [HELP]));
  byId("facts").classList.toggle("pinned", Boolean(pinned));
  for (const fact of byId("code").querySelectorAll(".fact"))
    fact.classList.toggle("lit", atoms.has(fact.dataset.atom));
  board.overlay("named", cell ? [cell] : []);
}

function point(cell) {
  if (String(cell) === String(pointed)) return;
  pointed = cell;
  if (!pinned) showFacts();
}

function pin(cell) {
  pinned = String(cell) === String(pinned) ? null : cell;
  if (pinned) showTab("problem");
  showFacts();
  const first = pinned && byId("code").querySelector(".lit");
  if (first) reveal(byId("code"), first);
}

export function setUpFacts() {
  board.element.addEventListener("point", ({ detail }) => point(detail));
  board.element.addEventListener("pin", ({ detail }) => pin(detail));
  board.element.onpointerleave = () => point(null);
  shelf.addEventListener("chosen", () => {
    [pointed, pinned] = [null, null];
  });
  const markFact = (fact) =>
    board.overlay("named", fact ? cellsOfAtoms().get(fact.dataset.atom) : pinned ? [pinned] : []);
  byId("code").onpointerover = ({ target }) => markFact(target.closest(".fact"));
  byId("code").onpointerleave = () => markFact(null);
  view.addEventListener("changed", () => view.isCurrent && showFacts());
  showFacts();
}
