// Has Plotly draw each figure's traces, again only when its size or the theme changes.

// Traces are given from 0 to 1. The drawing overhangs its area by 2%, so edge lines stay whole.
const PLOT_AXIS = { range: [-0.02, 1.02], visible: false, fixedrange: true };

function drawFigure(Plotly, element, traces) {
  const { clientWidth: width, clientHeight: height } = element;
  if (width < 10 || height < 10) return;
  const style = getComputedStyle(element);
  const scale = Number(style.getPropertyValue("--tl-stroke")) || 1;
  const themed = JSON.parse(JSON.stringify(traces), (key, value) => {
    if (key === "width" || key === "size") return value * scale;
    const variable = typeof value === "string" && value.match(/^var\((.+)\)$/);
    return variable ? style.getPropertyValue(variable[1]).trim() : value;
  });
  const layout = {
    width, height, showlegend: false,
    margin: { l: 0, r: 0, t: 0, b: 0, autoexpand: false },
    paper_bgcolor: "rgba(0,0,0,0)", plot_bgcolor: "rgba(0,0,0,0)",
    xaxis: { ...PLOT_AXIS }, yaxis: { ...PLOT_AXIS },
  };
  Plotly.react(element, themed, layout, { staticPlot: true, showSendToCloud: false });
}

function watchFigures(root, scene, loadPlotly) {
  const elements = [...root.querySelectorAll("[data-figure]")];
  let stopped = false;
  const draw = async (element) => {
    const Plotly = await loadPlotly();
    await new Promise((resume) => setTimeout(resume)); // a drag can get in between two figures
    if (!stopped) drawFigure(Plotly, element, scene.figures[element.dataset.figure]);
  };
  const observer = new ResizeObserver((entries) => entries.forEach((entry) => draw(entry.target)));
  for (const element of elements) observer.observe(element);
  return {
    redraw: () => elements.forEach(draw),
    stop() {
      stopped = true;
      observer.disconnect();
      for (const element of elements) if (element.layout) globalThis.Plotly.purge(element);
    },
  };
}
