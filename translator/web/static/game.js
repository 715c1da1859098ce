// Playing and drawing the level on the bench. Moves and strokes are undone apart from each other,
// and both histories are stored with the level.
import { afterMove, ahead, sameCell } from "../shared/rules.js";
import { domains } from "./domains.js";
import { isWon, painted, rectangular, stateAfter } from "./drawing.js";
import { shelf } from "./shelf.js";

const MOST_STROKES = 200;
const MOST_CHARACTERS_OF_STROKES = 400_000;
// All of this belongs to the board as it was drawn, and comes back if a stroke is undone.
const UNPLAYED = {
  moves: "",
  played: 0,
  games: {},
  stored: "",
  solution: "",
  won: "",
  problemOf: "",
};

function drawingOf(level) {
  const names = ["rows", ...Object.keys(UNPLAYED)].filter((name) => name in level);
  return Object.fromEntries(names.map((name) => [name, level[name]]));
}

function sameRows(one, other) {
  return rectangular(one).join("\n") === rectangular(other).join("\n");
}

function newest(drawings) {
  const most = MOST_CHARACTERS_OF_STROKES / JSON.stringify(drawings.at(-1)).length;
  return drawings.slice(-Math.ceil(Math.min(MOST_STROKES, most)));
}

// It fires "drawn" when the board or the rules change, and "changed" when they or the position do.
class Game extends EventTarget {
  setUp() {
    shelf.addEventListener("opened", () => this.redraw());
    domains.addEventListener("changed", () => this.redraw());
    this.redraw();
  }

  // The moves, or by own rules the actions. Those after the first `played` have been undone.
  get record() {
    const { moves = "", played = moves.length, games } = shelf.level;
    if (!domains.hasOwnRules) return { steps: moves, played };
    return games?.[domains.chosen.id] ?? { steps: [], played: 0 };
  }

  get played() {
    return this.record.played;
  }

  get moves() {
    return domains.hasOwnRules ? "" : this.record.steps.slice(0, this.played);
  }

  get actions() {
    return domains.hasOwnRules ? this.record.steps.slice(0, this.played) : [];
  }

  get isWon() {
    return isWon(this.rows, this.state);
  }

  move(letter) {
    const { player, boxes } = this.state;
    if (!player || this.isWon || !afterMove(this.rows, this.state, letter)) return;
    const isPush = boxes.some((box) => sameCell(box, ahead(player, letter)));
    this.take(isPush ? letter.toUpperCase() : letter);
  }

  // Makes a move or an action after the first `played`. The same one again keeps what was undone.
  take(step, played = this.played) {
    const { steps } = this.record;
    this.play(steps[played] === step ? steps : steps.slice(0, played).concat(step), played + 1);
  }

  // Goes back or forward among the steps that were made.
  seek(played) {
    const { steps } = this.record;
    if (played >= 0 && played <= steps.length && played !== this.played) this.play(steps, played);
  }

  play(steps, played) {
    const { games, won } = shelf.level;
    if (domains.hasOwnRules) {
      shelf.change({ games: { ...games, [domains.chosen.id]: { steps, played } } });
    } else {
      const made = steps.slice(0, played);
      this.state = stateAfter(this.rows, made);
      const isBest = made && this.isWon && (!won || made.length < won.length);
      shelf.change({ moves: steps, played, ...(isBest && { won: made }) });
    }
    this.dispatchEvent(new Event("changed"));
  }

  // Returns whether the board has changed.
  paint(cells, tool, options) {
    return this.draw(
      cells.reduce((rows, cell) => painted(rows, cell, tool), this.rows),
      options,
    );
  }

  resize(height, width) {
    this.draw(rectangular(this.rows, height, width));
  }

  // Returns whether the board has changed. `keeps` is what stays of the level as it was.
  draw(rows, { isNewStroke = true, keeps = {} } = {}) {
    if (sameRows(rows, this.rows)) return false;
    const { level } = shelf;
    const before = { ...drawingOf(level), ...(keeps.problemOf && { problemOf: "" }) };
    const earlier = isNewStroke ? newest([...(level.earlier ?? []), before]) : level.earlier;
    const original = level.original ?? ("title" in level ? before : null); // only one from a file
    shelf.change({ ...UNPLAYED, ...keeps, rows, earlier, undone: [], original });
    this.redraw();
    return true;
  }

  get original() {
    return shelf.offeredLevel ? drawingOf(shelf.offeredLevel) : shelf.level.original;
  }

  get canRevert() {
    const { original } = this;
    return Boolean(original) && !sameRows(original.rows, this.rows);
  }

  // Puts back the level as it was opened. That is a stroke too, and can be undone.
  revert() {
    const { rows, ...keeps } = this.original;
    this.draw(rows, { keeps });
  }

  // `from` and `to` are "earlier" and "undone", in either order.
  travel(from, to) {
    const { level } = shelf;
    if (!level[from]?.length) return;
    const stacks = { [from]: level[from].slice(0, -1), [to]: [...level[to], drawingOf(level)] };
    shelf.change({ ...UNPLAYED, ...level[from].at(-1), ...stacks });
    this.redraw();
  }

  redraw() {
    this.rows = rectangular(shelf.level.rows);
    this.state = stateAfter(this.rows, this.moves);
    for (const kind of ["drawn", "changed"]) this.dispatchEvent(new Event(kind));
  }
}

export const game = new Game();
