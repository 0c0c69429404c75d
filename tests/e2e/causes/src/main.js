import { draw, open } from "/draw.js";
import { rankStops } from "./rank.js";

const gl = open();
draw(0, gl);
document.title = `𝒜 ${rankStops(600)}`;
