// Two habits of Streamlit's page that get in the way of dragging. It has no setting for either.

// Each change of the address would be a step for the Back button; only a change of page should be.
function keepHistoryShort() {
  const push = history.pushState.bind(history);
  history.pushState = (state, unused, url) =>
    new URL(url, location).pathname === location.pathname
      ? history.replaceState(state, unused, url)
      : push(state, unused, url);
}

// While the server is away a dialog would cover the page; the header still says "Connecting".
// When it is back, the page runs again, since the session may be a new one.
function outlastDisconnection(runPage) {
  const app = document.querySelector("[data-test-connection-state]");
  if (!app) return;
  let closer = null;
  const closeDialog = () => document.querySelector("[role=dialog] [aria-label=Close]")?.click();
  new MutationObserver(() => {
    if (app.dataset.testConnectionState !== "CONNECTED") {
      closer ??= setInterval(closeDialog, 50);
    } else if (closer) {
      closer = clearInterval(closer);
      runPage();
    }
  }).observe(app, { attributeFilter: ["data-test-connection-state"] });
}

export default function ({ setTriggerValue }) {
  if (!globalThis.runThresholdLab) {
    keepHistoryShort();
    outlastDisconnection(() => globalThis.runThresholdLab());
  }
  globalThis.runThresholdLab = () => setTriggerValue("reconnected", true);
}
