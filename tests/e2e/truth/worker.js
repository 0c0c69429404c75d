// Runs as a classic or a module worker: paints the canvas that it is sent, or passes it on to a worker of its own.
let ready;
self.onmessage = async ({ data }) => {
  if (data.canvas && data.options.where === "nested") {
    const inner = new Worker("worker.js", { type: "module" });
    inner.onmessage = (event) => postMessage(event.data);
    inner.postMessage({ ...data, options: { ...data.options, where: "module" } }, [data.canvas]);
    ready = () => inner.postMessage({});
    return;
  }
  if (data.canvas)
    ready = import("./painter.js").then(({ painter }) => painter(data.canvas, data.options, postMessage));
  (await ready)();
};
