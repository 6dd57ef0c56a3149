// What must precede Python: the theme, the `strewn` object, and the download with its progress and failures.
(() => {
  const root = document.documentElement;
  const element = (id) => document.getElementById(id);
  const absolute = (path) => new URL(path, document.baseURI).href;
  const fileName = (url) => url.split("/").pop();
  const realFetch = globalThis.fetch.bind(globalThis);
  const parsed = new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));
  const starting = new AbortController();

  const ENTRY = `
try:
    from strewn.web.app import start
    start()
except Exception as error:
    import js
    js.strewnFail(f"Python failed while starting. {type(error).__name__}: {error}")
    raise
`;

  function savedTheme() {
    try {
      return localStorage.getItem("strewn.theme");
    } catch {
      return null;
    }
  }

  /** The link's one-word values, whatever chat apps and Markdown did to it. Python reads it properly later. */
  function wordsInLink() {
    const plain = location.hash
      .replace(/\\u0026/g, "&")
      .replace(/&#(61|x3D);/gi, "=")
      .replace(/\\|%5C(?=[&=])/gi, "");
    const text = /[#&;]tool=/.test(plain)
      ? plain
      : plain.replace(/%(?:25)*(26|3B|3D)/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
    const pairs = text.matchAll(/[#&;?](\w+)=([a-z0-9]+)/gi);
    return new Map(Array.from(pairs, ([, key, word]) => [key, word.toLowerCase()]));
  }

  function applyViewKeys() {
    const keys = wordsInLink();
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    root.dataset.theme = [keys.get("theme"), savedTheme(), system].find((name) =>
      /^(light|dark)$/.test(name),
    );
    if (/^(1|true)$/.test(keys.get("embed"))) root.dataset.embed = "1";
    if (/^[a-z]+$/.test(keys.get("tool") ?? "")) root.dataset.tool = keys.get("tool");
  }

  /** JSON, except that NaN and the infinities are spelt out, as Python's `json` reads them. */
  function encode(keys) {
    const mark = `number${Math.random().toString(36).slice(2)}:`;
    const text = JSON.stringify(keys ?? null, (_, value) => {
      if (typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value)))
        return mark + value;
      return ArrayBuffer.isView(value) ? Array.from(value) : value;
    });
    return text.replace(new RegExp(`"${mark}([^"]+)"`, "g"), "$1");
  }

  /** Defines `strewn`, whose calls wait for Python. Returns a function that rejects them instead. */
  function definePublicObject() {
    const waiting = [];
    let python, failure;
    const whenConnected = (action) =>
      new Promise((resolve, reject) => {
        const run = () => {
          try {
            if (!python) throw failure;
            resolve(action());
          } catch (error) {
            reject(error);
          }
        };
        if (python || failure) run();
        else waiting.push(run);
      });
    const release = () => {
      for (const run of waiting.splice(0)) run();
    };
    globalThis.strewn = {
      result: () => whenConnected(async () => JSON.parse(await python.result())),
      set(keys) {
        const done = whenConnected(() => {
          const message = python.set(encode(keys));
          if (message) throw new Error(message);
        });
        // The page shows the message too, so a caller may ignore it.
        done.catch(() => {});
        return done;
      },
    };
    globalThis.strewnConnect = (result, set) => {
      python = { result, set };
      // Early calls run once Python's start() has returned.
      queueMicrotask(release);
    };
    return (message) => {
      failure = new Error(message);
      release();
    };
  }

  /** Shows the first failure only: the rest follow from it. */
  async function fail(message) {
    if (starting.signal.aborted) return;
    starting.abort();
    rejectCalls(message);
    await parsed;
    root.dataset.state = "error";
    element("alert-text").textContent = message;
    element("alert").hidden = false;
    element("retry").hidden = false;
    element("retry").addEventListener("click", () => location.reload());
    element("loading-text")?.replaceChildren("Strewn could not start.");
  }

  /** Returns a function that counts bytes as they arrive. */
  function progressBar(total) {
    let received = 0;
    const megabytes = (bytes) => (bytes / 1e6).toFixed(1);
    const show = () => {
      const bar = element("loading-bar");
      if (!bar || starting.signal.aborted) return;
      bar.max = total;
      bar.value = received;
      element("loading-text")?.replaceChildren(
        received < total
          ? `Loading Python: ${megabytes(received)} of ${megabytes(total)} MB`
          : "Starting Python…",
      );
    };
    parsed.then(show);
    return (bytes) => {
      received += bytes;
      show();
    };
  }

  async function request(url, options) {
    const response = await realFetch(url, options).catch(() => {
      const advice =
        globalThis.origin === "null"
          ? "In a sandboxed frame, the host must send Access-Control-Allow-Origin: *."
          : "Check the connection.";
      throw new Error(`Could not download ${fileName(url)}. ${advice}`);
    });
    if (!response.ok) throw new Error(`Could not download ${fileName(url)}: HTTP ${response.status}.`);
    return response;
  }

  async function countBody(url, body, size, count) {
    const reader = body.getReader();
    const next = () => reader.read().catch(() => ({ done: true }));
    let received = 0;
    for (let part = await next(); !part.done; part = await next()) {
      received += part.value.length;
      count(part.value.length);
    }
    if (received === size) return;
    // Otherwise a retry could be handed the same bad copy by the browser's cache.
    realFetch(url, { cache: "reload" }).catch(() => {});
    throw new Error(`${fileName(url)} arrived damaged: ${received} bytes instead of ${size}.`);
  }

  async function download(url, size, count) {
    const response = await request(url);
    const counted = countBody(url, response.clone().body, size, count);
    counted.catch((error) => fail(error.message));
    if (!url.endsWith(".wasm")) return counted.then(() => response);
    // WebAssembly compiles while it arrives, but only under its proper type.
    const type = "application/wasm";
    if (response.headers.get("Content-Type") === type) return response;
    return new Response(response.body, { headers: { "Content-Type": type } });
  }

  /** A module that fails to load gives no reason, so ask for it again. */
  async function explainModule(url, error) {
    await request(url);
    throw new Error(
      `Could not load ${fileName(url)}. ${error?.message ?? "It was not served as JavaScript."}`,
    );
  }

  function preloadModule(url) {
    return new Promise((onload, onerror) => {
      const link = Object.assign(document.createElement("link"), { rel: "modulepreload", href: url });
      if (link.relList.supports("modulepreload"))
        document.head.append(Object.assign(link, { onload, onerror }));
      else onload();
    }).catch(() => explainModule(url));
  }

  const importModule = (url) => import(url).catch((error) => explainModule(url, error));

  /** Replaces a built-in until Python has started, and returns the function that puts it back. */
  function substitute(owner, name, value) {
    const original = Object.getOwnPropertyDescriptor(owner, name);
    Object.defineProperty(owner, name, { value, configurable: true, writable: true });
    return () => (original ? Object.defineProperty(owner, name, original) : delete owner[name]);
  }

  /** PyScript opens IndexedDB for a cache that we don't use, and would die where storage is blocked. */
  function emptyDatabase() {
    const answer = (result) => {
      const pending = { result };
      queueMicrotask(() => pending.onsuccess({ target: pending }));
      return pending;
    };
    const store = { getAllKeys: () => answer([]), clear: () => answer() };
    return { open: () => answer({ transaction: () => ({ objectStore: () => store }), close() {} }) };
  }

  /** Starts every download at once. Returns the modules' arrival, and the other files' responses by URL. */
  function downloadAll(sizes) {
    const count = progressBar(Object.values(sizes).reduce((sum, size) => sum + size));
    const modules = [];
    const responses = new Map();
    for (const [path, size] of Object.entries(sizes)) {
      const url = absolute(path);
      if (url.endsWith(".js")) modules.push(preloadModule(url).then(() => count(size)));
      else responses.set(url, download(url, size, count));
    }
    for (const arrival of [...modules, ...responses.values()]) arrival.catch((error) => fail(error.message));
    return { modules: Promise.all(modules), responses };
  }

  /** Gives Pyodide the downloads that are under way, so that nothing is fetched twice. */
  function handOver(responses) {
    const instantiate = WebAssembly.instantiateStreaming;
    const never = () => new Promise(() => {});
    const restorers = [
      substitute(globalThis, "indexedDB", emptyDatabase()),
      substitute(globalThis, "fetch", (url, options) => {
        return responses.get(absolute(url))?.catch(never) ?? realFetch(url, options);
      }),
      // Pyodide only logs this failure, and then waits for ever.
      substitute(WebAssembly, "instantiateStreaming", (...args) =>
        instantiate(...args).catch((error) => {
          fail(`Could not start pyodide.asm.wasm. ${error.message}`);
          throw error;
        }),
      ),
    ];
    return () => {
      responses.clear();
      for (const restore of restorers) restore();
    };
  }

  async function startPython() {
    // An embed that waits for a click sets this promise.
    if (globalThis.strewnGate) await globalThis.strewnGate;
    const manifest = JSON.parse(element("manifest")?.textContent ?? "null");
    if (!manifest) throw new Error("This page has not been built. Run: python3 dev.py serve");
    if (location.protocol === "file:") throw new Error("Strewn needs a web server. Run: strewn serve");
    if (!globalThis.WebAssembly)
      throw new Error("Strewn needs WebAssembly, which this browser lacks or blocks.");
    const { modules, responses } = downloadAll(manifest.sizes);
    [globalThis.strewnPainter] = await Promise.all([
      importModule(`${strewnStatic}painter.js`),
      modules,
      parsed,
    ]);

    const restore = handOver(responses);
    const script = Object.assign(document.createElement("script"), { type: "py", textContent: ENTRY });
    script.setAttribute("config", JSON.stringify(manifest.config));
    script.addEventListener("py:ready", restore);
    script.addEventListener("py:done", () => starting.abort());
    const crashed = (event) => fail(`Python failed to load. ${event.reason?.message ?? event.reason}`);
    addEventListener("unhandledrejection", crashed, { signal: starting.signal });
    // PyScript would also load every plugin for MicroPython, unless told the same.
    const unused = Object.assign(document.createElement("mpy-config"), { hidden: true });
    unused.textContent = JSON.stringify({ plugins: manifest.config.plugins });
    document.body.append(script, unused);
    await importModule(absolute(manifest.pyscript));
  }

  const rejectCalls = definePublicObject();
  globalThis.strewnStatic = new URL(".", document.currentScript.src).href;
  globalThis.strewnFail = fail;
  applyViewKeys();
  startPython().catch((error) => fail(error.message));
})();
