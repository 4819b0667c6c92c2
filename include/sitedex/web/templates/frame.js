// Navigation inside Airflow's frame.
//
// A frame's history is lost with the frame, and leaves entries on which Back does nothing. So each move adds an entry
// to Airflow's history instead, with the frame's address as its state.
if (frameElement) {
  const withAddress = (address) => ({ ...parent.history.state, sitedex: address });

  const follow = () => {
    const address = parent.history.state?.sitedex;
    if (address && address !== location.href) location.replace(address);
  };

  const moveTo = (address) => {
    if (address !== location.href) {
      parent.history.replaceState(withAddress(location.href), "");
      parent.history.pushState(withAddress(address), "");
    }
    location.replace(address);
  };

  follow();
  parent.addEventListener("popstate", follow);
  addEventListener("pagehide", (event) => event.persisted || parent.removeEventListener("popstate", follow));

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]:not([download])");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const href = new URL(link.getAttribute("href"), location).href; // A link in a chart has no text as its `href`.
    if (!link.matches("[target=_top], [rel=noreferrer]")) return moveTo(href);
    // The sandbox stops links from leaving the frame, so Airflow's own page opens them.
    const outside = parent.document.createElement("a");
    Object.assign(outside, { href, rel: "noreferrer", target: link.target || "_blank" }).click();
  });

  document.addEventListener("submit", (event) => {
    event.preventDefault();
    const address = new URL(event.target.action);
    address.search = new URLSearchParams(new FormData(event.target));
    moveTo(address.href);
  });
}
