import { Board } from "./board.js";
import { byId, pageData } from "./dom.js";

const { rows, dead, order } = pageData();
const board = new Board(byId("board"));
board.draw(rows);
board.overlay("dead", dead);
board.overlay("order", order);
