import { Board } from "./board.js";
import { byId, pageData } from "./dom.js";

const { rows, dead, order, arrows } = pageData();
if (rows) {
  const board = new Board(byId("board"));
  board.draw(rows);
  board.overlay("dead", dead);
  board.overlay("order", order);
}

if (arrows.length) {
  const relaxed = new Board(byId("relaxed"));
  relaxed.draw(rows);
  relaxed.overlay("arrows", arrows);
}
