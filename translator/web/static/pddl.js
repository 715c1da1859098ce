// The three tabs of PDDL: the position's problem, the domain, and its example or template.
import { byId } from "../shared/dom.js";
import { CodeEditor } from "./code-editor.js";
import { domains } from "./domains.js";
import { downloadDomain } from "./downloads.js";
import { game } from "./game.js";
import { highlighted } from "./highlight.js";
import { download } from "./page.js";
import { view } from "./view.js";

export const editors = {
  domain: new CodeEditor(byId("domain-text")),
  example: new CodeEditor(byId("template-text")),
};
let tab = "problem";

// Returns the cells of each atom of the problem that is about any.
export function cellsOfAtoms() {
  const { init = [], goal = [] } = view.latest.facts ?? {};
  return new Map([...init, ...goal].map(([atom, , cells]) => [atom, cells]));
}

function about() {
  const { problem, isAsGiven } = view.latest;
  if (tab === "domain") return domains.chosen.kind ? "" : "Typing here makes a copy that is yours.";
  if (tab === "example") return "One of your problems, or a template";
  if (!problem) return "";
  if (isAsGiven) return game.played ? "Yours, at this position" : "Yours, as you gave it";
  return domains.hasProblem ? "Written as your example is" : "Written for this position";
}

export function showTab(name = tab) {
  tab = name;
  for (const button of byId("tabs").children) button.ariaPressed = button.dataset.tab === name;
  for (const [key, editor] of Object.entries(editors)) editor.element.hidden = key !== name;
  byId("code").hidden = byId("facts").hidden = name !== "problem";
  byId("about-tab").textContent = about();
  byId("save-pddl").disabled = name === "problem" && !view.current.problem;
}

function showProblem() {
  const { problem, hasPruning } = view.latest;
  byId("code").classList.toggle("stale", !view.isCurrent);
  if (view.isCurrent)
    byId("code").replaceChildren(
      problem
        ? highlighted(problem, cellsOfAtoms())
        : "There is no problem until the fault is mended.",
    );
  byId("pruning-choice").hidden = !(domains.chosen.isBuiltIn || hasPruning);
  showTab();
}

function showFiles() {
  editors.domain.show(domains.chosen.text);
  editors.example.show(domains.chosen.second ?? "");
}

export function setUpPddl() {
  byId("domain-text").oninput = ({ target }) => domains.edit({ text: target.value });
  byId("template-text").oninput = ({ target }) => domains.edit({ second: target.value });
  byId("tabs").onclick = ({ target }) => target.dataset.tab && showTab(target.dataset.tab);
  byId("save-pddl").onclick = () =>
    tab === "problem"
      ? download("problem.pddl", view.current.problem)
      : downloadDomain(domains.chosen);
  domains.addEventListener("changed", showFiles);
  view.addEventListener("changed", showProblem);
  showFiles();
  showProblem();
}
