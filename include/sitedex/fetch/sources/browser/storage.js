// Runs in every page before its scripts. It starts the page with what a login stored, and with nothing else.
(storage) => {
  if (window !== top || origin === "null" || performance.getEntriesByType("navigation")[0]?.type === "reload") return;
  sessionStorage.clear(); // The rest has been cleared from outside.
  for (const [area, items] of Object.entries(storage[origin] ?? {})) {
    for (const [key, value] of Object.entries(items)) window[area].setItem(key, value);
  }
}
