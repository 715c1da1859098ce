// The one owner of the user's work. A document is a domain, or one or more levels.
//
// A domain is { text, second }, where `second` is its example problem or its template.
// Levels are { levels }, an object by position, and a level is { name, rows, moves, played }.
// Every document also has an id, a kind, a name, and the time at which it was saved.
import { showError } from "./page.js";
import { digestOf, namesStartingWith, recall, remember } from "./storage.js";

const VERSION = { version: 2 };
const NOT_KEPT = "This browser cannot store your work just now. Download it under Your work.";

// It fires "changed" when a document is added, changed or deleted, and "elsewhere" before that
// if another tab did it.
class Documents extends EventTarget {
  byId = new Map();

  constructor() {
    super();
    this.readAll();
    this.migrate();
    addEventListener("storage", () => {
      this.readAll();
      for (const kind of ["elsewhere", "changed"]) this.dispatchEvent(new Event(kind));
    });
  }

  get(id) {
    return this.byId.get(id);
  }

  list(kind) {
    const all = [...this.byId.values()].filter((each) => !kind || each.kind === kind);
    return all.sort((one, other) => one.name.localeCompare(other.name, "en", { numeric: true }));
  }

  // Returns a new document, whose name is made unique. It replaces none.
  add(content) {
    const taken = new Set(this.list().map(({ name }) => name));
    let name = content.name;
    for (let number = 2; taken.has(name); number++) name = `${content.name} ${number}`;
    return this.write({ ...content, name, id: crypto.randomUUID() });
  }

  // Returns the changed document. That is a copy if another tab has changed it unnoticed.
  change(document, changes) {
    const stored = recall(`document ${document.id}`, null, VERSION);
    const changed = { ...document, ...changes };
    if (!stored || stored.saved <= document.saved) return this.write(changed);
    this.byId.set(stored.id, stored);
    return this.add(changed);
  }

  delete(id) {
    remember(`document ${id}`, undefined, VERSION);
    this.byId.delete(id);
    this.dispatchEvent(new Event("changed"));
  }

  write(content) {
    const document = { ...content, saved: Math.max(Date.now(), (content.saved ?? 0) + 1) };
    const isKept = remember(`document ${document.id}`, { ...document, isKept: true }, VERSION);
    this.byId.set(document.id, Object.assign(document, { isKept }));
    const isAllKept = this.list().every((each) => each.isKept);
    showError("not-kept", !isAllKept && { message: NOT_KEPT });
    this.dispatchEvent(new Event("changed"));
    return document;
  }

  // What could not be stored stays, since this tab has its only copy.
  readAll() {
    const stored = namesStartingWith("document ", VERSION).map((name) => recall(name, {}, VERSION));
    const all = [...stored.filter(({ id }) => id), ...this.list().filter(({ isKept }) => !isKept)];
    this.byId = new Map(all.map((each) => [each.id, each]));
  }

  // Version 1 kept one level and one domain. Each becomes a document once, and stays where it was.
  migrate() {
    const [rows, domain] = [recall("level"), recall("own domain")];
    const levels = { 0: { name: "Your level", rows } };
    const earlier = [
      rows?.join("").length && { kind: "levels", name: "Your level", levels },
      domain && { kind: "domain", name: "your own", text: domain.text, second: domain.template },
    ].filter(Boolean);
    this.migrated = {};
    for (const content of earlier) {
      const mark = `migrated ${digestOf(content)}`;
      if (recall(mark, false, VERSION)) continue;
      this.migrated[content.kind] = this.add(content);
      remember(mark, this.migrated[content.kind].isKept, VERSION);
    }
  }
}

export const documents = new Documents();
