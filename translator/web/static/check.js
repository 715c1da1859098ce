// The verdict on the chosen domain, with its witness and its repair.
import { byId, html } from "../shared/dom.js";
import { ask } from "./api.js";
import { domains } from "./domains.js";
import { notice } from "./notices.js";
import { button } from "./page.js";
import { showReplay } from "./result.js";
import { AnswerPanel, Question, subject } from "./subject.js";

let panel = null;
let answer = {};

function styleOf({ verdict, warnings }) {
  if (verdict === "passed") return warnings.length ? "warning" : "good";
  return ["inconclusive", "unfinished"].includes(verdict) ? "warning" : "bad";
}

function showVerdict() {
  const { summary, verdict, warnings = [], diff, witness } = answer;
  const line = (text) => html("span", { class: { "+": "good", "-": "bad" }[text[0]] }, `${text}\n`);
  const paragraph = (text) => html("pre", { class: text.includes("#") && "drawing" }, text);
  const caveat = verdict === "passed" && warnings.length ? " But see the warnings." : "";
  byId("verdict").replaceChildren(
    html("p", { class: verdict && styleOf(answer) }, summary + caveat),
    ...warnings.map((text) => notice("warning", text)),
    ...(diff ? [html("pre", {}, diff.split("\n").slice(2).map(line))] : []),
    ...(witness ? [html("div", { id: "witness" }, witness.split("\n\n").map(paragraph))] : []),
  );
  showButtons();
}

// The texts before a repair are kept with the domain, for as long as it is as it was mended.
function repair(mended) {
  const before = Object.fromEntries(Object.keys(mended).map((key) => [key, domains.chosen[key]]));
  domains.edit({ ...mended, repair: { before, mended } });
  check();
}

function undoRepair() {
  domains.edit({ ...domains.chosen.repair.before, repair: null });
  check();
}

function showButtons() {
  const { mended = {}, replay } = answer;
  const made = Object.entries(domains.chosen.repair?.mended ?? {});
  const canUndo = made.length > 0 && made.every(([key, text]) => domains.chosen[key] === text);
  const canRepair = Object.keys(mended).length > 0 && !panel.question.outdated.includes("domain");
  const watch = () => showReplay("Where the domain and Sokoban differ", panel.question, replay);
  const buttons = [
    canRepair && button("Apply the repair", () => repair(mended)),
    canUndo && button("Undo the repair", undoRepair),
    replay && button("Watch", watch),
    button("Close", () => panel.close()),
  ];
  byId("repairs").replaceChildren(...buttons.filter(Boolean));
}

async function check() {
  const signal = panel.open(new Question(["domain"]));
  const asked = new Question(["level", "domain"]);
  answer = { summary: "Checking…" };
  showVerdict();
  const outcome = await ask("check", { subject: asked.subject }, signal).catch((error) => ({
    verdict: "unreadable",
    summary: error.message,
  }));
  if (signal.aborted) return;
  answer = outcome;
  if (answer.hasLevel) panel.question = asked;
  panel.mark();
  showVerdict();
}

export function setUpCheck() {
  panel = new AnswerPanel("checked");
  byId("check").onclick = check;
  subject.addEventListener("changed", () => panel.question && showButtons());
}
