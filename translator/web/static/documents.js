// The one owner of the user's work. A document is a domain, or one or more levels.
//
// A domain is { text, second }, where `second` is its example problem or its template.
// Levels are { header, levels }, with the levels in an object by position. A level has its name and
// its rows, and game.js adds what is played and drawn.
// Every document also has an id, a kind, a name, and the time at which it was saved. A deleted one
// is kept under a new id, with the old one as its `deletedId`.
import { showError } from "./page.js";
import { digestOf, namesStartingWith, recall, remember } from "./storage.js";

const VERSION = { version: 2 };
const NOT_KEPT = "This browser cannot store your work just now. Download it under Your work.";

// It fires "changed" when a document is added, changed or deleted, and "elsewhere" before that
// if another tab did it.
class Documents extends EventTarget {
  byId = new Map();
  // Whether the change that is being announced is another tab's.
  isFollowing = false;

  constructor() {
    super();
    this.readAll();
    this.migrate();
    addEventListener("storage", () => {
      this.readAll();
      this.isFollowing = true;
      for (const kind of ["elsewhere", "changed"]) this.dispatchEvent(new Event(kind));
      this.isFollowing = false;
    });
  }

  get(id) {
    return this.byId.get(id);
  }

  get isAllKept() {
    return this.listWithDeleted().every((each) => each.isKept);
  }

  list(kind) {
    return this.listWithDeleted().filter(
      (each) => !each.deletedId && (!kind || each.kind === kind),
    );
  }

  listWithDeleted() {
    const all = [...this.byId.values()];
    return all.sort((one, other) => one.name.localeCompare(other.name, "en", { numeric: true }));
  }

  // Returns the name, with a number if another document of that kind has it.
  freeName({ name, kind, id }) {
    const taken = new Set(this.list(kind).flatMap((each) => (each.id === id ? [] : each.name)));
    let free = name;
    for (let number = 2; taken.has(free); number++) free = `${name} ${number}`;
    return free;
  }

  // Returns a new document. It replaces none.
  add(content, id = crypto.randomUUID()) {
    return this.write({ ...content, name: this.freeName({ ...content, id }), id });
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
    this.write({ ...this.remove(id), id: crypto.randomUUID(), deletedId: id });
  }

  restore(id) {
    const { deletedId, ...content } = this.remove(id);
    this.add(content, this.get(deletedId) ? undefined : deletedId);
  }

  // Frees the storage of the deleted documents, and tries again to store any that did not fit.
  purge() {
    for (const { id } of this.listWithDeleted().filter((each) => each.deletedId)) this.remove(id);
    for (const each of this.list().filter(({ isKept }) => !isKept)) this.write(each);
  }

  remove(id) {
    const document = this.get(id);
    remember(`document ${id}`, undefined, VERSION);
    this.byId.delete(id);
    return document;
  }

  write(content) {
    const document = { ...content, saved: Math.max(Date.now(), (content.saved ?? 0) + 1) };
    const isKept = remember(`document ${document.id}`, { ...document, isKept: true }, VERSION);
    this.byId.set(document.id, Object.assign(document, { isKept }));
    showError("not-kept", !this.isAllKept && { message: NOT_KEPT });
    this.dispatchEvent(new Event("changed"));
    return document;
  }

  // What could not be stored stays, since this tab has its only copy.
  readAll() {
    const stored = namesStartingWith("document ", VERSION).map((name) => recall(name, {}, VERSION));
    const all = [
      ...stored.filter(({ id }) => id),
      ...this.listWithDeleted().filter(({ isKept }) => !isKept),
    ];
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
