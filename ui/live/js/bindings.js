// Looks up a frame and places it. An attribute of an element names the column that it follows.

// The first position in rising `values` that is not under `value`.
function firstAtLeast(values, value) {
  let [low, high] = [0, values.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (values[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

function nearest(values, value) {
  const at = firstAtLeast(values, value);
  return at > 0 && value - values[at - 1] < values[at] - value ? at - 1 : at;
}

function frameOf(control, value) {
  const at = firstAtLeast(control.values, value);
  if (control.typed === "above" || control.values[at] === value) return at;
  return control.typed === "below" ? Math.max(at - 1, 0) : nearest(control.values, value);
}

// Returns a function that draws the given settings.
function bind(root, scene) {
  const updates = [];

  function follow(element, columns, apply) {
    const pinned = element.closest("[data-pinned]") !== null;
    let before = [];
    updates.push((frames) => {
      if (pinned && !frames.pinned) return;
      const now = columns.map((name) => name && frames[pinned ? "pinned" : "live"](name));
      if (now.some((entry, at) => entry !== before[at])) apply(...(before = now));
    });
  }

  const each = (selector, act) => root.querySelectorAll(selector).forEach((e) => act(e, e.dataset));

  each("[data-value], [data-pinned-value]", (element, { value, pinnedValue }) => {
    const text = element.appendChild(document.createTextNode(""));
    follow(element, [value ?? pinnedValue], (entry) => (text.data = entry));
  });
  each("[data-state]", (element, { state }) =>
    follow(element, [state], (entry) => (element.dataset.is = entry)),
  );
  each("[data-path]", (element, { path }) =>
    follow(element, [path], (entry) => element.setAttribute("d", entry)),
  );
  each("[data-entry]", (element, { entry }) =>
    follow(element, [entry], (label) => (element.value = element.inUse = label)),
  );
  // Transforms alone: the browser moves these without laying out or painting anything.
  each("[data-x], [data-y], [data-width], [data-height], [data-counter-x]", (element, data) =>
    follow(element, [data.x, data.y, data.width, data.height, data.counterX], (...entries) => {
      const [x = 0, y = 0, width = 1, height = 1, back = 0] = entries;
      element.style.transform = entries.includes(null)
        ? "scale(0)"
        : `translate(${(x - back) * 100}cqw, ${-y * 100}cqh) scale(${width}, ${height})`;
    }),
  );
  each("[data-handle]", (element, { handle }) =>
    follow(element, [handle, scene.controls[handle].spoken], (label, spoken) => {
      const control = scene.controls[handle];
      element.setAttribute("aria-valuenow", control.values[frameOf(control, store.values[handle])]);
      element.setAttribute("aria-valuetext", spoken ? `${label}. ${spoken}` : label);
    }),
  );

  function lookUp(values) {
    const at = {};
    for (const name in scene.controls) at[name] = frameOf(scene.controls[name], values[name]);
    return (name) => {
      const control = scene.controls[name];
      const between = control && control.values[at[name]] !== values[name];
      if (between && ["above", "below"].includes(control.typed)) return String(values[name]);
      const { by, entries } = scene.columns[name];
      return entries[by.reduce((row, c) => row * scene.controls[c].values.length + at[c], 0)];
    };
  }

  return (values) => {
    const pinned = values.pin != null && lookUp({ ...values, threshold: values.pin });
    const frames = { live: lookUp(values), pinned };
    for (const update of updates) update(frames);
  };
}
