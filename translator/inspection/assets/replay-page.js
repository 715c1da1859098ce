import { byId, pageData } from "./dom.js";
import { Replay } from "./replay.js";

const replay = new Replay(byId("replay"), pageData());
document.addEventListener("keydown", (event) => replay.player.press(event));
