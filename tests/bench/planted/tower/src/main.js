import { closeAnnex, openAnnex, paintTower } from "./scene.js";
import { statusText } from "./wording.js";

const status = document.querySelector("#status");
const showAfter = (change) => () => {
  status.textContent = statusText(change(), "parts");
};

document.querySelector("#open").onclick = showAfter(openAnnex);
document.querySelector("#close").onclick = showAfter(closeAnnex);
showAfter(paintTower)();
