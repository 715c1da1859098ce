// Small things that every part of the page needs.
import { byId, html } from "../shared/dom.js";

export function showError(id, error) {
  byId(id).textContent = error?.message ?? "";
  byId(id).hidden = !error;
}

export function button(text, onclick) {
  return html("button", { type: "button", onclick }, text);
}

export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text]));
  html("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}

export function countOf(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
