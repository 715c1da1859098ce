// Every answer belongs to a question: the level, the domain and the settings that it is about.
import { byId } from "../shared/dom.js";
import { chosenDomain, domainName, domains } from "./domains.js";
import { game } from "./game.js";
import { countOf } from "./page.js";
import { shelf } from "./shelf.js";

// What an answer can depend on. Each part has a value to compare, and words for a caption.
const PARTS = {
  level: () => ({
    value: game.position,
    words: shelf.name + (game.moves ? ` after ${countOf(game.moves.length, "move")}` : ""),
  }),
  domain: () => ({ value: chosenDomain(), words: `the domain ${domainName()}` }),
  pruning: () => ({
    value: byId("pruning").checked,
    words: `pruning ${byId("pruning").checked ? "on" : "off"}`,
  }),
  "time limit": () => ({
    value: Number(byId("seconds").value),
    words: `${byId("seconds").value} s each`,
  }),
};

export class Question {
  constructor(...names) {
    this.parts = Object.fromEntries(names.map((name) => [name, PARTS[name]()]));
  }

  value(name) {
    return this.parts[name]?.value;
  }

  // The names of the parts that are no longer as they were when this was asked.
  get outdated() {
    const differs = (name) =>
      JSON.stringify(this.value(name)) !== JSON.stringify(PARTS[name]().value);
    return Object.keys(this.parts).filter(differs);
  }

  get caption() {
    const about = `For ${Object.values(this.parts)
      .map(({ words }) => words)
      .join(", ")}.`;
    const { outdated } = this;
    if (!outdated.length) return about;
    const changed = `${outdated.join(" and the ")} ${outdated.length > 1 ? "have" : "has"} changed`;
    return `Out of date: the ${changed}. ${about}`;
  }
}

export function onAnyChange(listener) {
  for (const source of [game, domains]) source.addEventListener("changed", listener);
  for (const id of ["pruning", "seconds"]) byId(id).addEventListener("change", listener);
}

// A place on the page that shows the answer to one question at a time, under its caption.
export class AnswerPanel {
  constructor(id) {
    this.element = byId(id);
    this.caption = this.element.querySelector(".caption");
    onAnyChange(() => this.mark());
  }

  // Any earlier request of this panel is aborted, so its answer can never arrive after this one's.
  open(question) {
    this.close();
    [this.question, this.request] = [question, new AbortController()];
    this.element.hidden = false;
    this.mark();
    return this.request.signal;
  }

  close() {
    this.request?.abort();
    this.element.hidden = true;
  }

  mark() {
    if (!this.question) return;
    this.caption.textContent = this.question.caption;
    this.element.classList.toggle("outdated", this.question.outdated.length > 0);
  }
}
