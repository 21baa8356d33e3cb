// The stage's buttons, and presenter mode's keys for them.

const PRESENTER_KEYS = {
  KeyH: "hide", Space: "play", KeyP: "pin", KeyV: "curves", KeyF: "fullscreen", Escape: "leave",
};
const SWEEP_TIME = 10_000; // ms from one end to the other

// Sweeps a control to and fro until stopped, or until the user moves it. Returns the stop.
function play(name, control, onStop) {
  const { values } = stopsOf(control);
  const last = values.length - 1;
  const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const from = nearest(values, store.values[name]) / last;
  const began = performance.now();
  let shown = store.values[name];
  let request = requestAnimationFrame(function advance() {
    if (store.values[name] !== shown) return stop();
    const elapsed = performance.now() - began;
    const travelled = from + (calm ? elapsed - (elapsed % 1000) : elapsed) / SWEEP_TIME;
    shown = values[Math.round(last * (1 - Math.abs(1 - (travelled % 2))))];
    store.hold({ [name]: shown });
    request = requestAnimationFrame(advance);
  });
  function stop() {
    cancelAnimationFrame(request);
    store.release([name]);
    onStop();
  }
  return stop;
}

function listenToActions(root, scene, signal) {
  const [first] = Object.keys(scene.controls);
  const toggle = (name) => store.commit({ [name]: store.values[name] ? 0 : 1 });
  let stopPlaying = null;

  const actions = {
    save: (button) => saveImage(button.closest("figure")),
    swap(button) {
      const box = button.closest(".tl-matrix-box");
      toggle("swap");
      for (const twin of box.querySelectorAll("[data-action=swap]")) twin.focus();
    },
    hide: () => toggle("hide"),
    curves: () => toggle("curves"),
    present: () => toggle("present"),
    pin: () => store.commit({ pin: root.matches(".tl-is-pin") ? null : store.values.threshold }),
    play(button) {
      if (stopPlaying) return stopPlaying();
      button.setAttribute("aria-pressed", true);
      stopPlaying = play(first, scene.controls[first], () => {
        stopPlaying = null;
        button.setAttribute("aria-pressed", false);
      });
    },
    fullscreen: () =>
      document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen(),
    leave() {
      stopPlaying?.();
      store.commit({ present: 0, hide: 0, curves: 0, pin: null });
    },
  };
  for (const button of root.querySelectorAll("[data-action]")) {
    button.addEventListener("click", () => actions[button.dataset.action](button));
  }

  function onKey(event) {
    const busy = event.target.closest("input, textarea, [role=dialog]");
    const modified = event.altKey || event.ctrlKey || event.metaKey;
    if (!store.values.present || event.defaultPrevented || busy || modified) return;
    // Space presses a button that was reached by keyboard, as it does everywhere.
    if (event.code === "Space" && event.target.matches("button[data-tabbed]")) return;
    const button = root.querySelector(`[data-action="${PRESENTER_KEYS[event.code]}"]`);
    if (button) {
      event.preventDefault();
      if (!event.repeat && button.offsetWidth) button.click();
    } else if (first) {
      stepByKey(first, scene.controls[first], event);
    }
  }
  const onTab = (event) => event.key === "Tab" && event.target.setAttribute("data-tabbed", "");
  document.addEventListener("keydown", onKey, { signal });
  document.addEventListener("keyup", onTab, { signal });
  signal.addEventListener("abort", () => stopPlaying?.());
}
