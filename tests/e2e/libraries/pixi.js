const app = new PIXI.Application();
await app.init({ background: "#1099bb", resizeTo: window });
document.querySelector("#map").append(app.canvas);

const sprite = new PIXI.Sprite(await PIXI.Assets.load("tiles/0/0/0.png"));
sprite.anchor.set(0.5);
sprite.scale.set(0.5);
sprite.position.set(app.screen.width / 2, app.screen.height / 2);
sprite.eventMode = "static";
sprite.on("pointerdown", () => {
  sprite.tint = 0xff0000;
  document.querySelector("output").textContent = "sprite";
});
app.stage.addChild(sprite);

app.ticker.add(({ deltaTime }) => {
  sprite.rotation += 0.1 * deltaTime;
});
