// A text area for PDDL, with colours and line numbers. One of its lines can be marked.
import { html } from "../shared/dom.js";
import { highlighted } from "./highlight.js";

export class CodeEditor {
  // The area's own letters are invisible, and a coloured copy lies under them.
  constructor(area) {
    this.area = area;
    this.element = area.parentElement;
    this.colours = html("pre", { class: "pddl", "aria-hidden": "true" });
    this.numbers = html("pre", { class: "numbers", "aria-hidden": "true" });
    this.band = html("div", { class: "marked-line", hidden: true });
    area.before(this.colours, this.band, this.numbers);
    area.addEventListener("scroll", () => this.align());
  }

  show(text) {
    if (this.area.value !== text) this.area.value = text;
    if (this.shown === text) return;
    this.shown = text;
    this.colours.replaceChildren(highlighted(this.area.value));
    const lines = this.area.value.split("\n");
    this.numbers.textContent = lines.map((_, index) => index + 1).join("\n");
    this.align();
  }

  // Without a line, none is marked.
  mark(line) {
    this.line = line;
    this.band.hidden = !line;
    this.band.dataset.line = line ?? "";
    this.align();
  }

  reveal(line) {
    this.area.scrollTop = this.topOf(line) - this.area.clientHeight / 2;
    this.mark(line);
  }

  topOf(line) {
    return (line - 1) * Number.parseFloat(getComputedStyle(this.area).lineHeight);
  }

  align() {
    const { scrollLeft, scrollTop } = this.area;
    this.colours.style.translate = `${-scrollLeft}px ${-scrollTop}px`;
    this.numbers.style.translate = `0 ${-scrollTop}px`;
    this.band.style.translate = `0 ${this.topOf(this.line ?? 1) - scrollTop}px`;
  }
}
