// Carries settings between the store and Python, apart from the scenes, so a release sends little.

const RESEND_AFTER = 3000; // ms without a confirmation

export default function ({ data: bytes, setStateValue }) {
  const data = JSON.parse(new TextDecoder().decode(bytes));
  const wire = (store.wire ??= { serial: 0, unconfirmed: {} });
  if (data.confirmed === wire.serial) {
    wire.unconfirmed = {};
    clearTimeout(wire.timer);
  }
  store.send = (changes) => {
    Object.assign(wire.unconfirmed, changes);
    setStateValue("released", { serial: ++wire.serial, values: { ...wire.unconfirmed } });
    clearTimeout(wire.timer);
    wire.timer = setTimeout(() => store.send({}), RESEND_AFTER);
  };
  // Streamlit takes an emptied sidebar away only after one more run.
  if (data.values.present && store.values.present === 0) setTimeout(() => store.send({}), 100);
  const settled = ([name]) => !store.held.has(name) && !(name in wire.unconfirmed);
  store.set(Object.fromEntries(Object.entries(data.values).filter(settled)));
  document.documentElement.lang = data.language;
}
