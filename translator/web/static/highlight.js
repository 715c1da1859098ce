// PDDL in colour. Each innermost pair of parentheses that names a cell is a fact to point at.
import { html } from "../shared/dom.js";

const MOST_CHARACTERS = 200_000;
const KINDS = [
  ["keyword", /^(:|(define|and|or|not|when|forall|exists|imply|increase)$)/i],
  ["variable", /^\?/],
  ["cell", /r\d+c\d+/],
];

function words(text) {
  return text.split(/([\s()]+)/).map((word, at, all) => {
    const kind =
      KINDS.find(([, pattern]) => pattern.test(word))?.[0] ??
      (all[at - 1]?.endsWith("(") && "head");
    return kind && word ? html("span", { class: kind }, word) : word;
  });
}

export function highlighted(text) {
  const shown = document.createDocumentFragment();
  for (const part of text.slice(0, MOST_CHARACTERS).split(/(;.*|\([^():;]*\))/)) {
    if (part.startsWith(";")) shown.append(html("span", { class: "comment" }, part));
    else if (/^\([^():;]*r\d+c\d+[^():;]*\)$/.test(part))
      shown.append(html("span", { class: "fact" }, words(part)));
    else for (const word of words(part)) shown.append(word);
  }
  if (text.length > MOST_CHARACTERS) shown.append("\n… The download has the rest.");
  return shown;
}
