// ==UserScript==
// @name         ojkit
// @description  Sends a problem, or all of a contest, to `judge listen`
// @version      1
// @match        *://atcoder.jp/contests/*
// @match        *://*.codeforces.com/*
// @match        *://*.codeforces.net/*
// @noframes
// @grant        GM_xmlhttpRequest
// @connect      127.0.0.1
// ==/UserScript==

(() => {
  const LISTENER = "http://127.0.0.1:{{port}}/page";
  const PAUSE_MS = 500;
  const PROBLEM = /\/(tasks|problem|(problem|gymProblem)\/\d+)\/\w+\/?$/;
  const contest = location.pathname.match(/^.*\/(contests?|gym)\/[\w-]+/);
  const isProblem = PROBLEM.test(location.pathname);
  if (!isProblem && !contest) return;

  // The page on the screen will not do: its formulas have been rewritten.
  async function get(url) {
    const reply = await fetch(url + (location.host.includes("codeforces") ? "?locale=en" : ""));
    if (!reply.ok) throw new Error(`${url} answers ${reply.status}`);
    return reply.text();
  }

  // The listener refuses a page's own requests, so the manager sends this one.
  const post = (page) =>
    new Promise((resolve, reject) =>
      GM_xmlhttpRequest({
        method: "POST",
        url: LISTENER,
        headers: { "Content-Type": "application/json" },
        data: JSON.stringify(page),
        onload: (reply) => (reply.status === 200 ? resolve() : reject(new Error(reply.responseText))),
        onerror: () => reject(new Error("is `judge listen` running?")),
      }),
    );

  async function problems() {
    if (isProblem) return [location.origin + location.pathname];
    const home = location.origin + contest[0];
    const list = new DOMParser().parseFromString(await get(contest[1] === "contests" ? `${home}/tasks` : home), "text/html");
    const links = [...list.querySelectorAll("a[href]")].map((it) => URL.parse(it.getAttribute("href"), home));
    const own = links.map((it) => it && it.origin + it.pathname).filter((it) => it?.startsWith(`${home}/`) && PROBLEM.test(it));
    if (own.length === 0) throw new Error("the contest lists no problems yet");
    return [...new Set(own)];
  }

  const button = document.createElement("button");
  button.textContent = isProblem ? "ojkit: import" : "ojkit: import all";
  button.style.cssText = "position: fixed; right: 1em; bottom: 1em; z-index: 9999; padding: 0.5em";
  button.onclick = async (click) => {
    // Only the user may start an import, not the page's scripts.
    if (!click.isTrusted) return;
    button.disabled = true;
    try {
      const urls = await problems();
      for (const [place, url] of urls.entries()) {
        if (!isProblem) await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
        await post({ url, html: await get(url) });
        button.textContent = `ojkit: sent ${place + 1} of ${urls.length}`;
      }
    } catch (error) {
      button.textContent = `ojkit: ${error.message}`;
    }
    button.disabled = false;
  };
  document.body.append(button);
})();
