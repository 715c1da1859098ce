// The PDDL of the board as it stands, and pointing from either to the other.
import { byId } from "../shared/dom.js";
import { cellsNamedIn, sameCell } from "../shared/rules.js";
import { ask, download, showError } from "./api.js";
import { chosenDomain, domains, domainText } from "./domains.js";
import { board } from "./editor.js";
import { game } from "./game.js";
import { highlighted } from "./highlight.js";
import { say } from "./hint.js";

const PAUSE = 120;
const NOTHING = { problem: "", dead: [], order: [] };
const HELP = "Point at a cell to see its facts, or at a fact to see its cells.";

let latest = NOTHING;
let tab = "problem";
let timer = null;
let asking = null;
let pointed = null;

function showOverlays() {
  board.overlay("dead", byId("show-dead").checked ? latest.dead : []);
  board.overlay("order", byId("show-order").checked ? latest.order : []);
  board.overlay("blamed", latest.hopeless?.cells ?? []);
}

function showTab(name) {
  tab = name;
  for (const button of byId("tabs").querySelectorAll("[data-tab]"))
    button.ariaPressed = button.dataset.tab === name;
  byId("editing").hidden = name !== "edit";
  byId("code").hidden = name === "edit";
  byId("code").replaceChildren(highlighted(name === "problem" ? latest.problem : domainText()));
}

function showFactsOf(cell) {
  pointed = cell;
  const isAbout = (text) => cell && cellsNamedIn(text).some((each) => sameCell(each, cell));
  const code = latest.problem.replace(/;.*/g, "");
  const [init, goal] = code
    .split(/\(:goal/i)
    .map((part) => (part.match(/(\(not )?\([^():]*\)\)?/g) ?? []).filter(isAbout));
  const tidy = (facts) =>
    facts.map((fact) => (fact.startsWith("(not ") ? fact : fact.replace("))", ")"))).join(" ");
  const lines = cell && [
    `r${cell[0]}c${cell[1]}: ${tidy(init) || "no facts"}`,
    goal?.length ? `In the goal: ${tidy(goal)}` : "",
  ];
  byId("facts").textContent = lines ? lines.join("\n") : HELP;
  for (const fact of byId("code").querySelectorAll(".fact"))
    fact.classList.toggle("lit", Boolean(isAbout(fact.textContent)));
  board.overlay("named", cell ? [cell] : []);
}

async function refresh() {
  asking?.abort();
  asking = new AbortController();
  const { signal } = asking;
  try {
    latest = await ask(
      "pddl",
      { rows: game.position, domain: chosenDomain(), pruning: byId("pruning").checked },
      signal,
    );
    showError("pddl-error", null);
  } catch (error) {
    if (signal.aborted) return;
    latest = NOTHING;
    showError("pddl-error", {
      message: error.message.replace(/^line \d+: |; other symbols.*/g, ""),
    });
  }
  if (latest.hopeless) say(`This cannot be won: ${latest.hopeless.text}.`);
  byId("code").classList.remove("stale");
  showOverlays();
  showTab(tab);
  showFactsOf(pointed);
}

function refreshSoon() {
  asking?.abort();
  byId("code").classList.add("stale");
  clearTimeout(timer);
  timer = setTimeout(refresh, PAUSE);
}

export function setUpPddl() {
  game.addEventListener("changed", refreshSoon);
  domains.addEventListener("changed", refreshSoon);
  byId("pruning").onchange = refreshSoon;
  byId("show-dead").onchange = byId("show-order").onchange = showOverlays;
  byId("tabs").onclick = ({ target }) => target.dataset.tab && showTab(target.dataset.tab);
  byId("save-pddl").onclick = () =>
    tab === "problem"
      ? download("problem.pddl", latest.problem)
      : download("domain.pddl", domainText());
  byId("code").onpointerover = ({ target }) =>
    board.overlay(
      "named",
      cellsNamedIn((target.closest(".fact") ?? target.closest(".cell"))?.textContent ?? ""),
    );
  byId("code").onpointerleave = () => board.overlay("named", []);
  board.element.addEventListener(
    "point",
    ({ detail }) => String(detail) === String(pointed) || showFactsOf(detail),
  );
  board.element.onpointerleave = (event) => event.pointerType === "mouse" && showFactsOf(null);
  refresh();
}
