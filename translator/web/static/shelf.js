// Which level is on the bench, and which document it belongs to.
//
// The collection that the server offers may be too large to store. Its document holds only the
// levels that were changed, and is made when the first one is.
import { documents } from "./documents.js";
import { digestOf, recallChoice, rememberChoice } from "./storage.js";

const FIRST_ROWS = [
  "########",
  "#   #  #",
  "# $ $ .#",
  "#@ ##  #",
  "# $  ..#",
  "#      #",
  "########",
];
const FIRST = { name: "A first level", rows: FIRST_ROWS };
// What earlier documents of format version 2 call any served collection.
const UNNAMED = "Served levels";

// A broken level goes on the board as it is drawn, where it can be mended.
export function asLevel({ drawing, ...level }) {
  return { ...level, rows: level.rows ?? drawing };
}

// It fires "opened" when the level on the bench is another, or a later version from another tab.
// "chosen" comes before that only in the first case.
class Shelf extends EventTarget {
  setUp(served) {
    const { name, header = "" } = served ?? FIRST;
    const levels = served ? served.levels.map(asLevel) : [FIRST];
    // The stored changes are found by this ID, so the text around the levels is no part of it.
    const id = `offered ${digestOf(levels.map(({ source: _, ...level }) => level))}`;
    this.offered = { id, kind: "levels", name, header, levels };
    if (documents.get(id)?.name === UNNAMED) documents.change(documents.get(id), { name });
    const last = documents.migrated.levels ?? recallChoice("level") ?? {};
    this.open(last.id, last.position);
    documents.addEventListener("elsewhere", () => this.follow());
  }

  // Every document of levels, with the offered one even before it has been changed.
  get all() {
    const own = documents.list("levels");
    return own.some(({ id }) => id === this.offered.id) ? own : [this.unchanged, ...own];
  }

  get unchanged() {
    return { ...this.offered, base: this.offered.id, levels: {}, saved: 0 };
  }

  levelsOf({ base, levels }) {
    return base === this.offered.id ? { ...this.offered.levels, ...levels } : levels;
  }

  headerOf({ base, header }) {
    return base === this.offered.id ? this.offered.header : header;
  }

  get level() {
    return this.document.levels[this.position] ?? this.offeredLevel;
  }

  // The level as the server offers it, if it is one of those.
  get offeredLevel() {
    return this.document.base === this.offered.id && this.offered.levels[this.position];
  }

  get name() {
    const isAlone = Object.keys(this.levelsOf(this.document)).length === 1;
    return isAlone ? this.document.name : this.level.name;
  }

  open(id, position) {
    const before = `${this.document?.id} ${this.position}`;
    this.document =
      this.all.find((each) => each.id === id) ??
      this.all.find((each) => each.id === this.offered.id);
    const levels = this.levelsOf(this.document);
    const usable = Object.keys(levels).filter((each) => levels[each].rows);
    if (!usable.length) return this.add(FIRST.name, [FIRST]);
    this.position = levels[position]?.rows ? position : usable[0];
    if (before !== `${this.document.id} ${this.position}`) this.dispatchEvent(new Event("chosen"));
    this.announce();
  }

  add(name, levels, header = "") {
    this.open(documents.add({ kind: "levels", name, header, levels: { ...levels } }).id);
  }

  change(changes) {
    const { id, levels } = this.document;
    const changed = { ...levels, [this.position]: { ...this.level, ...changes } };
    this.document = documents.change(this.document, { levels: changed });
    if (this.document.id !== id) this.announce();
  }

  // Takes up a later version of the open document. A deleted one stays until another is opened.
  follow() {
    const latest = documents.get(this.document.id);
    if (latest?.saved > this.document.saved) this.open(latest.id, this.position);
  }

  announce() {
    rememberChoice("level", { id: this.document.id, position: this.position });
    this.dispatchEvent(new Event("opened"));
  }
}

export const shelf = new Shelf();
