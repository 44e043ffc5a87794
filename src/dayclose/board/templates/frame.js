// Inside Airflow's frame: wear its theme, and open logs in its own window.
if (parent !== window) {
  const theirs = parent.document.documentElement;
  const follow = () => (document.documentElement.className = theirs.classList.contains("dark") ? "dark" : "light");
  new MutationObserver(follow).observe(theirs, { attributes: true });
  follow();
  for (const link of document.querySelectorAll("a.log")) {
    link.addEventListener("click", (event) => {
      event.preventDefault();
      parent.history.pushState(null, "", link.href);
      parent.dispatchEvent(new PopStateEvent("popstate"));
    });
  }
}
