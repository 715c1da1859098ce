// The fault and the warnings of the user's PDDL, each with a way to its line.
import { byId, html } from "../shared/dom.js";
import { button } from "./page.js";
import { editors, showTab } from "./pddl.js";
import { view } from "./view.js";

// A message about one of the user's files begins with the file and the line.
function placeOf(message = "") {
  const [, file, line] = message.match(/^your (domain|problem|template), line (\d+)/) ?? [];
  return file && { tab: file === "domain" ? "domain" : "example", line: Number(line) };
}

export function notice(kind, message, ...more) {
  const place = placeOf(message);
  const show = () => {
    showTab(place.tab);
    editors[place.tab].reveal(place.line);
  };
  const text = kind === "warning" ? `Warning: ${message} ` : `${message} `;
  return html("p", { class: kind }, text, place && button("Show", show), more);
}

function showNotices() {
  if (!view.isCurrent) return;
  const { pddlFault, disagreement, warnings = [] } = view.latest;
  const cure =
    pddlFault?.advice === "OWN_RULES" && button("Use own rules", () => byId("own-rules").click());
  byId("notices").replaceChildren(
    ...(pddlFault ? [notice("alert", pddlFault.error, cure)] : []),
    ...[disagreement, ...warnings].filter(Boolean).map((text) => notice("warning", text)),
  );
  const place = placeOf(pddlFault?.error);
  for (const [tab, editor] of Object.entries(editors))
    editor.mark(place?.tab === tab ? place.line : null);
}

export function setUpNotices() {
  view.addEventListener("changed", showNotices);
}
