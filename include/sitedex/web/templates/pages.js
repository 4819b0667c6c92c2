const LEAST_PAUSE_MS = 2000;
const PAUSE_FACTOR = 10; // Pause this many times longer than a refresh took, so that large crawls are not slowed.

// Follow Airflow's light or dark setting, which may differ from the system's.
if (frameElement) {
  const airflow = parent.document.documentElement;
  const follow = () => (document.documentElement.style.colorScheme = parent.getComputedStyle(airflow).colorScheme);
  new MutationObserver(follow).observe(airflow, { attributes: true });
  follow();
}

// A page about work in progress refreshes itself until the work has ended.
async function refresh() {
  const main = document.querySelector("main[data-live]");
  if (!main) return;
  const start = performance.now();
  try {
    if (document.hidden) return;
    const response = await fetch(location.href).catch(() => null);
    const hasAnswer = response !== null && response.status < 500;
    document.getElementById("stale").hidden = hasAnswer;
    if (!hasAnswer) return; // The database or the server may be back in a moment.
    const body = (await response.text()).split("<body>").pop(); // The head's nonce is not this page's.
    const fresh = new DOMParser().parseFromString(body, "text/html").querySelector("main");
    if (fresh.outerHTML !== main.outerHTML && !isInUse(main)) main.replaceWith(fresh);
  } finally {
    setTimeout(refresh, Math.max(LEAST_PAUSE_MS, (performance.now() - start) * PAUSE_FACTOR));
  }
}
setTimeout(refresh, LEAST_PAUSE_MS);

function isInUse(main) {
  const isEdited = (input) => input === document.activeElement || input.value !== input.defaultValue;
  return !getSelection().isCollapsed || [...main.querySelectorAll("input")].some(isEdited);
}
