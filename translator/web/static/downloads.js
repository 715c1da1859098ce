// Documents as files that the commands read.
import { secondKind } from "./domains.js";
import { isWon, rectangular, stateAfter } from "./drawing.js";
import { download } from "./page.js";

function fileName(name, suffix) {
  const stem = name.replace(/\.\w+$/, "").replace(/[^\p{L}\p{N}]+/gu, "-");
  return `${stem.replace(/^-|-$/g, "") || "untitled"}${suffix}`;
}

// A level in the .sok format, with its notes, its solutions, and the moves that have been played.
export function sokText({ name, title, rows, notes = "", stored, solution, moves = "", played }) {
  const made = moves.slice(0, played);
  const hasWon = isWon(rows, stateAfter(rectangular(rows), made));
  const board = rows
    .map((row) => row.trimEnd() || "-")
    .join("\n")
    .replace(/^(-\n)+|(\n-)+$/g, "");
  const heading = !/^[;\s]*title\s*:/im.test(notes) && `Title: ${title || name}`;
  const parts = [
    [board, heading, notes].filter(Boolean).join("\n"),
    stored,
    solution && solution !== made && `Solution\n${solution}`,
    made && `${hasWon ? "Solution" : "Saved game"}\n${made}`,
  ];
  return `${parts.filter(Boolean).join("\n\n")}\n\n`;
}

export function downloadLevels(name, levels) {
  const drawn = levels.filter(({ rows }) => rows);
  const named = drawn.length === 1 ? [{ ...drawn[0], name }] : drawn;
  download(fileName(name, ".sok"), named.map(sokText).join(""));
}

export function downloadDomain({ name, text, second }) {
  download(fileName(name, ".pddl"), text);
  const suffix = secondKind(second) === "template" ? ".pddl.jinja" : "-example.pddl";
  if (second?.trim()) download(fileName(name, suffix), second);
}
