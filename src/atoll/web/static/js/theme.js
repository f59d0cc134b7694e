// Not a module: it has to run before the first paint, or the other theme would flash.
try {
  const theme = localStorage.getItem("atoll-theme");
  if (theme) document.documentElement.dataset.theme = theme;
} catch {
  // With storage blocked, the system's theme serves.
}
