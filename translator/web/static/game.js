// Playing and drawing the level on the bench. Moves and strokes are undone apart from each other.
import { afterMove, ahead, sameCell } from "../shared/rules.js";
import { isWon, painted, rectangular, stateAfter, withState } from "./drawing.js";
import { shelf } from "./shelf.js";

// It fires "drawn" when the board changes, and "changed" when that or the position does.
class Game extends EventTarget {
  histories = new Map();

  constructor() {
    super();
    shelf.addEventListener("opened", () => this.redraw());
  }

  // The moves that have been played. Those that were undone follow them in the level's `moves`.
  get moves() {
    return (shelf.level.moves ?? "").slice(0, shelf.level.played);
  }

  get isWon() {
    return isWon(this.rows, this.state);
  }

  // The board as it stands now. Before any move it is as drawn, even with several players.
  get position() {
    return this.moves ? withState(this.rows, this.state) : this.rows;
  }

  move(letter) {
    const { player, boxes } = this.state;
    if (!player || this.isWon || !afterMove(this.rows, this.state, letter)) return;
    const isPush = boxes.some((box) => sameCell(box, ahead(player, letter)));
    const moves = this.moves + (isPush ? letter.toUpperCase() : letter);
    const isRedone = shelf.level.moves?.startsWith(moves);
    this.play({ played: moves.length, ...(isRedone ? {} : { moves }) });
  }

  // Goes back or forward among the moves that were made.
  seek(played) {
    const most = shelf.level.moves?.length ?? 0;
    if (played >= 0 && played <= most && played !== this.moves.length) this.play({ played });
  }

  play(changes) {
    shelf.change(changes);
    this.state = stateAfter(this.rows, this.moves);
    this.dispatchEvent(new Event("changed"));
  }

  // The earlier and the undone drawings of this level alone.
  get history() {
    const key = `${shelf.document.id} ${shelf.position}`;
    if (!this.histories.has(key)) this.histories.set(key, { earlier: [], undone: [] });
    return this.histories.get(key);
  }

  paint(cells, tool, { isNewStroke = true } = {}) {
    this.draw(
      cells.reduce((rows, cell) => painted(rows, cell, tool), this.rows),
      isNewStroke,
    );
  }

  resize(height, width) {
    this.draw(rectangular(this.rows, height, width), true);
  }

  draw(rows, isNewStroke) {
    if (isNewStroke) this.history.earlier.push(shelf.level);
    this.history.undone = [];
    if (rows.join("\n") === this.rows.join("\n")) return;
    // Moves and solutions belong to the board as it was, and come back if this is undone.
    shelf.change({ rows, moves: "", played: 0, stored: "", solution: "" });
    this.redraw();
  }

  // `from` and `to` are "earlier" and "undone", in either order.
  travel(from, to) {
    if (!this.history[from].length) return;
    this.history[to].push(shelf.level);
    shelf.change({ moves: "", played: 0, stored: "", solution: "", ...this.history[from].pop() });
    this.redraw();
  }

  redraw() {
    this.rows = rectangular(shelf.level.rows);
    this.state = stateAfter(this.rows, this.moves);
    for (const kind of ["drawn", "changed"]) this.dispatchEvent(new Event(kind));
  }
}

export const game = new Game();
