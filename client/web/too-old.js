// Tells a browser that cannot run the page so. This is not a module, and has only old syntax, so
// that any browser can run it. The features below came after all others that the page uses.
if (!(window.HTMLDialogElement && window.BroadcastChannel && Array.prototype.at)) {
  /** @type {HTMLElement} */ (document.getElementById('too-old')).removeAttribute('hidden');
}
