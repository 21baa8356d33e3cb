// Hosts a stage in Streamlit, which calls this again on new data or a new theme, with no clean-up.

function loadPlotly() {
  return (store.plotly ??= new Promise((resolve) => {
    const script = Object.assign(document.createElement("script"), { src: PLOTLY_PATH });
    script.onload = () => resolve(globalThis.Plotly);
    script.onerror = () => {
      store.plotly = null;
      setTimeout(() => resolve(loadPlotly()), 3000);
    };
    document.head.append(script);
  }));
}

export default function ({ parentElement, data }) {
  const root =
    parentElement.querySelector(".tl") ??
    parentElement.appendChild(Object.assign(document.createElement("div"), { className: "tl" }));
  const decoder = new TextDecoder();
  const id = decoder.decode(data.subarray(0, 32));
  if (root.sceneId !== id) {
    const focusable = () => [...root.querySelectorAll("button, input, [tabindex]")];
    const focused = focusable().indexOf(document.activeElement);
    root.stage?.unmount();
    root.sceneId = id;
    root.stage = mountStage(root, JSON.parse(decoder.decode(data)), loadPlotly);
    focusable()[focused]?.focus({ preventScroll: true });
  }
  root.stage.setDark(getComputedStyle(parentElement).colorScheme === "dark");
  return () => root.stage.unmount();
}
