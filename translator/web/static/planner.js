// Hint and Solve, which ask the planner about the subject.
import { byId } from "../shared/dom.js";
import { afterMove, ahead, MOVES } from "../shared/rules.js";
import { listen } from "./api.js";
import { documents } from "./documents.js";
import { domains } from "./domains.js";
import { board } from "./editor.js";
import { game } from "./game.js";
import { countOf } from "./page.js";
import { openResult } from "./result.js";
import { shelf } from "./shelf.js";
import { say } from "./status.js";
import { Question, subject } from "./subject.js";
import { view } from "./view.js";

const SECONDS_BEFORE_OTHER_DOMAINS = 2;
const MOST_LETTERS = 40;

let asking = null;
// The rest of the planner's solution, for each position along it, and the question it answers.
let advice = { rests: new Map() };

const keyOf = (state, actions) => JSON.stringify(domains.hasOwnRules ? actions : state);

function showAdvice() {
  const isValid = advice.question?.outdated.every((part) => part === "position");
  const rest = isValid && advice.rests.get(keyOf(game.state, game.actions));
  board.overlay("hint", []);
  if (!rest) return say(null);
  const offers = { "Play it": () => game.take(rest[0]) };
  if (domains.hasOwnRules) {
    const text = `Hint: ${rest[0]}. The planner reaches the goal in ${countOf(rest.length, "action")}.`;
    return say({ text, kind: "hinted", offers });
  }
  const next = MOVES[rest[0].toLowerCase()];
  const letters = rest.slice(0, MOST_LETTERS) + (rest.length > MOST_LETTERS ? "…" : "");
  board.overlay("hint", [[...ahead(game.state.player, rest[0]), next.arrow]]);
  const text = `Hint: ${next.name}. The planner wins from here in ${rest.length}: ${letters}`;
  say({ text, kind: "hinted", offers });
}

function hint(question, { result }) {
  const { rows, actions, own_rules } = question.subject;
  const steps = own_rules ? result.plan : result.solution;
  advice = { question, rests: new Map() };
  for (let [at, state] = [0, question.state]; at < steps.length; at++) {
    advice.rests.set(keyOf(state, [...actions, ...steps.slice(0, at)]), steps.slice(at));
    if (!own_rules) state = afterMove(rows, state, steps[at]);
  }
  showAdvice();
}

function solved(question, { result, id }, inAnyDomain) {
  const isCurrent = !question.outdated.length;
  if (!result.own_rules && !question.outdated.includes("level"))
    shelf.change({ solution: question.subject.moves + result.solution });
  const where = inAnyDomain ? `our domain ${result.domain}` : question.domainName;
  const length = result.own_rules
    ? `reaches the goal with ${countOf(result.plan.length, "action")} at a cost of ${result.cost}`
    : `wins in ${countOf(result.moves, "move")}`;
  const text = `In ${where}, the planner ${length}${result.optimal ? ", which is proved the best" : ""}.`;
  const replay = () => openResult(id, `Solved in ${where}`, question, { forwards: true });
  const offers = { Replay: replay };
  say({
    text: isCurrent ? text : `${question.caption} ${text}`,
    kind: isCurrent && "good",
    offers,
  });
  replay();
}

function unsolved(question, { result, id }, otherDomains) {
  const open = () => openResult(id, `No solution: ${result.status}`, question);
  const about = question.outdated.length ? `${question.caption} ` : "";
  if (result.status === "planned") {
    const offers = {
      Replay: open,
      "Check the domain": () => byId("check").click(),
      "Use own rules": () => byId("own-rules").click(),
    };
    return say({ text: `${about}Not solved: ${result.message}.`, kind: "warning", offers });
  }
  const isProved = result.status === "unsolvable";
  const lead = isProved ? "This cannot be won" : `No solution in ${question.domainName}`;
  const offers = isProved ? {} : { ...otherDomains, Files: open };
  say({
    text: `${about}${lead}: ${result.message}.`,
    kind: isProved ? "alert" : "warning",
    offers,
  });
}

function stop() {
  asking?.abort();
  asking = null;
  showAdvice();
}

function askPlanner(onSolved, inAnyDomain = false) {
  game.seek(view.current.play?.applied); // an edit may have made later actions impossible
  asking?.abort();
  asking = new AbortController();
  const { signal } = asking;
  const question = Object.assign(new Question(), {
    state: game.state,
    domainName: inAnyDomain ? "any of our domains" : domains.chosen.name,
  });
  const otherDomains = domains.chosen.isBuiltIn &&
    !inAnyDomain && { "Try all our domains": () => askPlanner(onSolved, true) };
  const hear = (news) => {
    if (signal.aborted) return;
    const { result, progress = "starting", seconds } = news;
    if (!result) {
      const offers = { Stop: stop, ...(seconds > SECONDS_BEFORE_OTHER_DOMAINS && otherDomains) };
      return say({ text: `Asking the planner: ${progress}`, kind: "hinted", offers });
    }
    asking = null;
    if (result.status !== "solved") unsolved(question, news, otherDomains);
    else if (!(result.own_rules ? result.plan : result.solution).length)
      say({ text: "The goal holds already.", kind: "good" });
    else onSolved(question, news, inAnyDomain);
  };
  hear({});
  listen("solve", { subject: question.subject, any_domain: inAnyDomain }, signal, hear).catch(
    (error) => signal.aborted || say({ text: `Not asked: ${error.message}`, kind: "alert" }),
  );
}

export function setUpPlanner() {
  // A change here ends the request. After one in another tab, the answer says what it is for.
  subject.addEventListener("changed", () => (asking && documents.isFollowing) || stop());
  byId("ask").onclick = () => askPlanner(hint);
  byId("solve").onclick = () => askPlanner(solved);
}
