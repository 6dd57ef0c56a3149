// The explainer takes the theme that its figures will: the one chosen in Strewn, or else the system's.
(() => {
  const root = document.documentElement;
  root.dataset.theme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  try {
    root.dataset.theme = localStorage.getItem("strewn.theme") ?? root.dataset.theme;
  } catch {
    // Storage is blocked, so nothing was chosen.
  }
})();
