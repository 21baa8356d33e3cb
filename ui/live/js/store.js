// The page's settings, shared by every stage on it and by whatever hosts them.
const store = (globalThis.thresholdLab ??= {
  values: {},
  held: new Set(), // settings in the user's hand, which the host must leave alone
  stages: new Set(),
  send: null, // set by a host that wants to hear of releases

  set(changes) {
    Object.assign(this.values, changes);
    for (const stage of this.stages) stage.draw();
  },

  hold(changes) {
    for (const name in changes) this.held.add(name);
    this.set(changes);
  },

  release(names) {
    for (const name of names) this.held.delete(name);
    this.set({});
    this.send?.(Object.fromEntries(names.map((name) => [name, this.values[name]])));
  },

  commit(changes) {
    this.set(changes);
    this.release(Object.keys(changes));
  },
});
