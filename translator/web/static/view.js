// What the server says of the subject: its PDDL, the board's analysis, and any faults.
import { byId } from "../shared/dom.js";
import { ask, connection } from "./api.js";
import { documents } from "./documents.js";
import { Question, subject } from "./subject.js";

const PAUSE_WHILE_TYPING = 120;
const PAUSE_WHILE_OFFLINE = 2000;

// It fires "changed" when its answer goes out of date, and again when the next has come.
class View extends EventTarget {
  latest = {};
  isCurrent = false;

  setUp() {
    subject.addEventListener("changed", () => this.refreshSoon());
    byId("show-order").addEventListener("change", () => this.refreshSoon());
    this.refresh();
  }

  // The answer, or nothing while it is about an earlier subject.
  get current() {
    return this.isCurrent ? this.latest : {};
  }

  // The answer, or nothing if any of these parts of the subject has changed since.
  unless(...parts) {
    return this.question?.outdated.some((part) => parts.includes(part)) ? {} : this.latest;
  }

  refreshSoon() {
    this.request?.abort();
    this.isCurrent = false;
    this.dispatchEvent(new Event("changed"));
    // By own rules, the pieces move only when the answer has come.
    const isAction = String(this.question?.outdated) === "position" && subject.request.own_rules;
    this.schedule(isAction ? 0 : PAUSE_WHILE_TYPING);
  }

  schedule(pause) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.refresh(), pause);
  }

  async refresh() {
    const question = new Question();
    this.request = new AbortController();
    const { signal } = this.request;
    const body = { subject: question.subject, order: byId("show-order").checked };
    const answer = await ask("view", body, signal).catch((error) => ({
      pddlFault: { error: error.message },
      isOffline: error.isOffline,
    }));
    if (signal.aborted) return;
    if (answer.isOffline) return this.schedule(PAUSE_WHILE_OFFLINE);
    // A page that was set up with nothing from the server can now have its levels and presets.
    if (connection.isBare && documents.isAllKept) return location.reload();
    [this.latest, this.question, this.isCurrent] = [answer, question, true];
    this.dispatchEvent(new Event("changed"));
  }
}

export const view = new View();
