// The filters and the open case live in the address, after the #, so that history and links work.

const readAddress = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

// An anchor such as #cases reads as a key with no value, and is dropped here.
const addressOf = (state) => `#${new URLSearchParams(Object.entries(state).filter(([, value]) => value))}`;

// Change the address, and tell the page as the browser does after Back.
function go(address, { replace = false } = {}) {
  if (address !== (location.hash || "#")) history[replace ? "replaceState" : "pushState"](null, "", address);
  dispatchEvent(new PopStateEvent("popstate"));
}

// With a modifier key, a click is the browser's: it opens a tab or a window.
const isPlainClick = (event) => !(event.button || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
