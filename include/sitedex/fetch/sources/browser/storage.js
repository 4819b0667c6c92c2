// Runs in every page before its scripts. It starts the page with what a login stored, and with nothing else.
(storage) => {
  if (window !== top || origin === "null" || performance.getEntriesByType("navigation")[0]?.type === "reload") return;
  sessionStorage.clear(); // page_load.py has cleared the other kinds of storage.
  for (const [area, items] of Object.entries(storage[origin] ?? {})) {
    for (const [key, value] of Object.entries(items)) window[area].setItem(key, value);
  }
}
