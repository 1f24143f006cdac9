// Written so that any browser can read it, and say that it is too old for the rest.

if (!(window.HTMLDialogElement && window.ResizeObserver && "".replaceAll)) {
  document.body.textContent =
    "This browser is too old for Parlour, which needs Safari 15.4, Chrome 85 or Firefox 98.";
}
