// Hosts a stage in a file of its own.

{
  const read = (id) => JSON.parse(document.getElementById(id).textContent);
  store.set(read("settings"));
  const root = document.querySelector(".tl[data-stage]");
  const stage = mountStage(root, read("scene"), () => globalThis.Plotly);
  if (root.dataset.stage === "themed") {
    const dark = matchMedia("(prefers-color-scheme: dark)");
    (dark.onchange = () => stage.setDark(dark.matches))();
  }
}
