// On a phone the theme pins the page while its search is open, and then puts it back where it was.
// So a result on the same page must be scrolled to once the search has closed.
let chosen = null;
document.addEventListener("click", ({ target }) => {
  const link = target.closest(".md-search-result__link");
  if (link?.pathname === location.pathname) chosen = decodeURIComponent(link.hash.slice(1));
});
new MutationObserver(() => {
  if (chosen === null || document.body.hasAttribute("data-md-scrolllock")) return;
  const target = document.getElementById(chosen) ?? document.body;
  // The closing panel widens the viewport, which would throw the position off.
  const closing = document.querySelector(".md-search").getAnimations({ subtree: true });
  Promise.allSettled(closing.map((it) => it.finished)).then(() => target.scrollIntoView());
  chosen = null;
}).observe(document.body, { attributeFilter: ["data-md-scrolllock"] });
