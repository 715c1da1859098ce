// The PDDL of the board as it stands, and what is wrong with the board or with the domain.
import { byId } from "../shared/dom.js";
import { onAnyChange, Question } from "./answers.js";
import { ask } from "./api.js";
import { markLineOf, openDomain } from "./domains.js";
import { downloadDomain } from "./downloads.js";
import { board } from "./editor.js";
import { setUpFacts, showFacts } from "./facts.js";
import { highlighted } from "./highlight.js";
import { say } from "./hint.js";
import { download, showError } from "./page.js";

const PAUSE = 120;
const NOTHING = { problem: "", dead: [], order: [] };

let latest = NOTHING;
let question = null;
let tab = "problem";
let timer = null;
let request = null;

function showOverlays() {
  const { dead, order, deadlock, fault } = question?.outdated.includes("level") ? NOTHING : latest;
  board.overlay("dead", byId("show-dead").checked ? dead : []);
  board.overlay("order", byId("show-order").checked ? order : []);
  board.overlay("blamed", fault?.cells ?? deadlock?.cells ?? []);
}

function showTab(name) {
  tab = name;
  for (const button of byId("tabs").querySelectorAll("[data-tab]"))
    button.ariaPressed = button.dataset.tab === name;
  byId("editing").hidden = name !== "edit";
  byId("code").hidden = name === "edit";
  byId("code").replaceChildren(
    highlighted(name === "problem" ? latest.problem : openDomain().text),
  );
  byId("save-pddl").disabled = name === "problem" && !latest.problem;
  markLineOf(latest.fault?.message);
  showFacts(latest.problem);
}

async function refresh() {
  const asked = new Question("level", "domain", "pruning");
  const [rows, domain, pruning] = ["level", "domain", "pruning"].map((name) => asked.value(name));
  request = new AbortController();
  const { signal } = request;
  const answer = await ask("pddl", { rows, domain, pruning }, signal).catch((fault) => ({
    ...NOTHING,
    fault,
  }));
  if (signal.aborted) return;
  [latest, question] = [answer, asked];
  // Only a fault of the board has cells, though it may have none to show.
  const { fault } = latest;
  showError(
    "level-error",
    fault?.cells && { message: `This is not a level yet: ${fault.message}.` },
  );
  showError("pddl-error", !fault?.cells && fault);
  if (latest.deadlock) say(`This cannot be won: ${latest.deadlock.text}.`);
  byId("code").classList.remove("stale");
  showOverlays();
  showTab(tab);
}

function refreshSoon() {
  request?.abort();
  byId("code").classList.add("stale");
  byId("save-pddl").disabled = tab === "problem";
  showOverlays();
  clearTimeout(timer);
  timer = setTimeout(refresh, PAUSE);
}

export function setUpPddl() {
  onAnyChange(refreshSoon);
  setUpFacts(() => tab === "domain" && showTab("problem"));
  byId("show-dead").onchange = byId("show-order").onchange = showOverlays;
  byId("tabs").onclick = ({ target }) => target.dataset.tab && showTab(target.dataset.tab);
  byId("save-pddl").onclick = () =>
    tab === "problem" ? download("problem.pddl", latest.problem) : downloadDomain(openDomain());
  refresh();
}
