// Reloads a page whose scripts or styles didn't arrive, since a browser won't ask for them again.
// It is written into every page: as a file of its own, it could be lost with the rest.
{
  const RETRY_MS = 2000;
  const PATIENCE_MS = 8000;
  const notice = document.createElement("p");
  notice.textContent = document.currentScript?.dataset.notice ?? "";
  let waiting = false;

  /** Not sooner, or the browser's own error page would take this one's place. */
  const reloadOnceReachable = async () => {
    if (waiting) return;
    waiting = true;
    for (let reachable = false; !reachable; ) {
      await new Promise((again) => setTimeout(again, RETRY_MS));
      document.getElementById("connection")?.replaceChildren(notice);
      reachable = await fetch(location.href, { signal: AbortSignal.timeout(PATIENCE_MS) }).then(
        (answer) => answer.status < 500,
        () => false,
      );
    }
    location.reload();
  };

  addEventListener(
    "error",
    ({ target }) => {
      if (!(target instanceof Element && target.matches("script, [rel=stylesheet]"))) return;
      // What a proxy or an extension adds may be blocked for good.
      const address = target.getAttribute("src") ?? target.getAttribute("href") ?? "";
      if (/^[./]+static-/.test(address)) reloadOnceReachable();
    },
    true,
  );
  /** @param {Event & {reason?: Error, error?: Error}} event */
  const hearOfImport = (event) => {
    // A failed `import()` has no type of its own. Safari's words are the second.
    const words = (event.reason ?? event.error)?.message ?? "";
    if (!/dynamically imported module|module script failed/.test(words)) return;
    event.preventDefault();
    reloadOnceReachable();
  };
  addEventListener("unhandledrejection", hearOfImport);
  addEventListener("error", hearOfImport);
}
