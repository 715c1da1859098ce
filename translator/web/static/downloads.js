// Documents as files that the commands read.
import { secondKind } from "./domains.js";
import { isWon, rectangular, stateAfter } from "./drawing.js";
import { download } from "./page.js";

function fileName(name, suffix) {
  const stem = name.replace(/\.\w+$/, "").replace(/[^\p{L}\p{N}]+/gu, "-");
  return `${stem.replace(/^-|-$/g, "") || "untitled"}${suffix}`;
}

// A level that could not be read is written back as it was, or else named in a comment.
function boardOf({ rows, source, error }) {
  if (!rows) return source?.board || `; ${error}`;
  const lines = rows.map((row) => row.trimEnd() || "-");
  return lines.join("\n").replace(/^(-\n)+|(\n-)+$/g, "");
}

// A level in the .sok format, with its notes, its solutions, and the moves that have been played.
export function sokText(level) {
  const { name, title, rows, notes = "", stored, solution, won, moves = "", played } = level;
  const made = moves.slice(0, played);
  const hasWon = made && isWon(rows, stateAfter(rectangular(rows), made));
  // A single line above the board is its title, which is written below it.
  const above = level.source?.above.includes("\n") ? level.source.above : "";
  const hasTitle = /^[;\s]*title\s*:/im.test(notes) || (title && above.includes(title));
  const solutions = new Set([solution, won, hasWon && made].filter(Boolean));
  const parts = [
    [above, boardOf(level), !hasTitle && `Title: ${title || name}`, notes]
      .filter(Boolean)
      .join("\n"),
    stored,
    ...[...solutions].map((each) => `Solution\n${each}`),
    made && !hasWon && `Saved game\n${made}`,
  ];
  return `${parts.filter(Boolean).join("\n\n")}\n\n`;
}

export function downloadLevels(name, levels, header = "") {
  const named = levels.length === 1 ? [{ ...levels[0], name }] : levels;
  download(fileName(name, ".sok"), (header && `${header}\n\n`) + named.map(sokText).join(""));
}

export function downloadDomain({ name, text, second }) {
  download(fileName(name, ".pddl"), text);
  const suffix = secondKind(second) === "template" ? ".pddl.jinja" : "-example.pddl";
  if (second?.trim()) download(fileName(name, suffix), second);
}
