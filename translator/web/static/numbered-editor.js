// A text area with line numbers, one of which can be marked.
import { html } from "../shared/dom.js";

export class NumberedEditor {
  constructor(area) {
    this.area = area;
    this.numbers = html("pre", { class: "numbers", "aria-hidden": "true" });
    this.band = html("div", { class: "marked-line", hidden: true });
    area.before(this.band, this.numbers);
    area.addEventListener("input", () => this.number());
    area.addEventListener("scroll", () => this.align());
  }

  get text() {
    return this.area.value;
  }

  set text(text) {
    if (this.area.value !== text) this.area.value = text;
    this.number();
  }

  number() {
    const lines = this.text.split("\n");
    this.numbers.textContent = lines.map((_, index) => index + 1).join("\n");
    this.align();
  }

  // The line is scrolled into view, unless the user is typing here. Without one, none is marked.
  mark(line) {
    this.line = line;
    this.band.hidden = !line;
    this.band.dataset.line = line ?? "";
    if (line && document.activeElement !== this.area)
      this.area.scrollTop = this.topOf(line) - this.area.clientHeight / 2;
    this.align();
  }

  topOf(line) {
    return (line - 1) * Number.parseFloat(getComputedStyle(this.area).lineHeight);
  }

  align() {
    this.numbers.style.translate = `0 ${-this.area.scrollTop}px`;
    this.band.style.translate = `0 ${this.topOf(this.line ?? 1) - this.area.scrollTop}px`;
  }
}
