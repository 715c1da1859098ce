// The one subject of the page: this position of this level, under these rules. Every request
// carries it, and every answer belongs to a question, which remembers the subject as it was.
import { byId } from "../shared/dom.js";
import { domains } from "./domains.js";
import { game } from "./game.js";
import { countOf } from "./page.js";
import { shelf } from "./shelf.js";

// It fires "changed".
class Subject extends EventTarget {
  setUp() {
    const look = () => {
      const text = JSON.stringify(this.request);
      if (text === this.text) return;
      this.text = text;
      this.dispatchEvent(new Event("changed"));
    };
    game.addEventListener("changed", look);
    byId("pruning").addEventListener("change", look);
    game.setUp();
  }

  // Whether the level is the board of the chosen domain's own problem.
  get isGiven() {
    return domains.hasProblem && shelf.level.problemOf === domains.chosen.id;
  }

  // As the server takes it.
  get request() {
    return {
      rows: game.rows,
      moves: game.moves,
      actions: game.actions,
      is_given: this.isGiven,
      rules: domains.files,
      own_rules: domains.hasOwnRules,
      pruning: byId("pruning").checked,
    };
  }
}

export const subject = new Subject();

// What an answer can depend on. Each part has a value to compare, and words for a caption.
const PARTS = {
  level: ({ rows, is_given }) => ({ value: [rows, is_given], words: shelf.name }),
  position: ({ moves, actions }) => ({
    value: [moves, actions],
    words:
      game.played &&
      `after ${moves ? countOf(moves.length, "move") : countOf(actions.length, "action")}`,
  }),
  domain: ({ rules }) => ({ value: rules, words: `the domain ${domains.chosen.name}` }),
  game: ({ own_rules }) => ({ value: own_rules, words: own_rules && "by own rules" }),
  pruning: ({ pruning }) => ({ value: pruning, words: !pruning && "without pruning" }),
  "time limit": () => ({ value: byId("seconds").value, words: `${byId("seconds").value} s each` }),
};
export const WHOLE_SUBJECT = ["level", "position", "domain", "game", "pruning"];

export class Question {
  constructor(names = WHOLE_SUBJECT) {
    this.subject = subject.request;
    this.level = shelf.level;
    this.parts = Object.fromEntries(names.map((name) => [name, PARTS[name](this.subject)]));
  }

  // The names of the parts that are no longer as they were when this was asked.
  get outdated() {
    const now = subject.request;
    const differs = (name) =>
      JSON.stringify(this.parts[name].value) !== JSON.stringify(PARTS[name](now).value);
    return Object.keys(this.parts).filter(differs);
  }

  get caption() {
    const words = Object.values(this.parts).map((part) => part.words);
    const about = `For ${words.filter(Boolean).join(", ")}.`;
    const { outdated } = this;
    if (!outdated.length) return about;
    const changed = `${outdated.join(" and the ")} ${outdated.length > 1 ? "have" : "has"} changed`;
    return `Out of date: the ${changed}. ${about}`;
  }
}

// A place on the page that shows the answer to one question at a time, under its caption.
export class AnswerPanel {
  constructor(id) {
    this.element = byId(id);
    this.caption = this.element.querySelector(".caption");
    subject.addEventListener("changed", () => this.mark());
    byId("seconds").addEventListener("change", () => this.mark());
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
