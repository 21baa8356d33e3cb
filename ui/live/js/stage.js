// A stage shows one scene in `root`, and keeps it in step with the store.

function mountStage(root, scene, loadPlotly) {
  root.innerHTML = scene.html; // built and escaped by ui/markup.py
  const lifetime = new AbortController();
  const drawFrame = bind(root, scene);
  const figures = watchFigures(root, scene, loadPlotly);
  listen(root, scene);
  listenToActions(root, scene, lifetime.signal);

  let modesShown;
  let inView = true;
  const viewport = new IntersectionObserver((entries) => {
    inView = entries.at(-1).isIntersecting;
    root.classList.toggle("tl-away", !inView);
    stage.draw();
  });
  viewport.observe(root);

  const stage = {
    controls: scene.controls,
    draw() {
      const asleep = !inView && store.held.size > 0 && !root.contains(document.activeElement);
      root.classList.toggle("tl-asleep", asleep);
      if (asleep) return; // it catches up on release
      const { values } = store;
      // Nothing shows until the host has said where the controls stand.
      const ready = Object.keys(scene.controls).every((name) => name in values);
      const present = Boolean(values.present);
      // A pin can outlast the upload whose scale it was on.
      const range = scene.controls.threshold?.values ?? [];
      const pinned = values.pin != null && values.pin >= range[0] && values.pin <= range.at(-1);
      const modes = {
        ready, present, swap: Boolean(values.swap),
        curves: present && Boolean(values.curves),
        hide: present && Boolean(values.hide), pin: present && pinned,
      };
      if (modesShown !== (modesShown = JSON.stringify(modes))) {
        for (const mode in modes) root.classList.toggle(`tl-is-${mode}`, modes[mode]);
        for (const mode of ["hide", "pin", "curves"]) {
          root.querySelector(`[data-action=${mode}]`)?.setAttribute("aria-pressed", modes[mode]);
        }
      }
      if (ready) drawFrame(values);
    },
    setDark(dark) {
      if (root.classList.contains("tl-dark") === dark) return;
      root.classList.toggle("tl-dark", dark);
      figures.redraw();
    },
    unmount() {
      store.stages.delete(stage);
      viewport.disconnect();
      lifetime.abort();
      figures.stop();
    },
  };
  store.stages.add(stage);
  stage.draw();
  return stage;
}
