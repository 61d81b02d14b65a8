// A view of a grid search, which keeps no state of its own. grid_link.go describes the pulses and the messages.
(() => {
  const root = document.currentScript.previousElementSibling, notice = root.firstElementChild;
  const {kernel, address} = root.dataset, stopped = notice.textContent;
  const randomName = () => crypto.getRandomValues(new Uint32Array(3)).join("-"), page = randomName();
  const retryInterval = 300, longestPause = 6000, longestSilence = 180000; // in milliseconds

  // The view.

  const parts = [];
  const menus = () => [...root.querySelectorAll("select")];
  const setState = (state, text) => {
    root.dataset.state = state;
    if (notice.textContent !== text) notice.textContent = text;
  };
  const draw = pulse => {
    pulse.Parts?.forEach((markup, k) => {
      parts[k] ??= root.appendChild(document.createElement("div"));
      if (markup === null || parts[k].markup === markup) return;
      parts[k].innerHTML = parts[k].markup = markup;
      for (const control of parts[k].querySelectorAll("select, button")) control.dataset.lmSuppressShortcuts = true; // or JupyterLab takes its keys
    });
    parts[1]?.classList.add("tatee-status");
    if (outbox.length > 0) return; // the cell has yet to hear of a change
    menus().forEach((menu, k) => {
      // Setting a menu that is open would undo what the user is pointing at.
      if (menu.shown !== pulse.Selected[k]) menu.selectedIndex = menu.shown = pulse.Selected[k];
    });
  };

  root.addEventListener("change", ({target}) => {
    if (!target.matches("select")) return;
    target.shown = target.selectedIndex;
    post({Action: "change", Menu: menus().indexOf(target), Option: target.selectedIndex});
  });
  // A redraw can replace a button between press and release, so the press counts. A key's click has no detail.
  const press = event => {
    const button = event.target.closest("button");
    if (!button || (event.type === "click" ? event.detail : event.button)) return;
    if (button.dataset.values) post({Action: "pick", Values: JSON.parse(button.dataset.values)});
    else post({Action: button.name, File: root.querySelector("[name=file]").value});
  };
  for (const type of ["pointerdown", "click"]) root.addEventListener(type, press);

  // The link.

  const outbox = [];
  let socket, posted = 0, pulses = 0, heard = performance.now();
  const sendToKernel = (msg_type, content) => socket.send(JSON.stringify({
    channel: "shell", header: {msg_id: randomName(), msg_type, session: page}, parent_header: {}, metadata: {},
    content: {comm_id: "tatee", ...content},
  }));
  // GoNB keeps one comm, which any page may take. All our views give it the same name, so they share it.
  const sendFirst = reopen => {
    if (outbox.length === 0 || socket.readyState !== WebSocket.OPEN) return;
    if (reopen) sendToKernel("comm_open", {target_name: "gonb_comm", kernel_id: kernel, data: {}});
    sendToKernel("comm_msg", {data: {address, value: JSON.stringify(outbox[0])}});
  };
  const post = message => {
    if (outbox.push({Page: page, Number: ++posted, ...message}) === 1) sendFirst(false);
  };
  const end = text => {
    clearInterval(timer);
    socket.onclose = socket.onmessage = null;
    socket.close();
    setState("ended", text);
  };
  const receive = event => {
    const text = typeof event.data === "string" && JSON.parse(event.data).content?.data?.["text/x-tatee-pulse"];
    const pulse = text && JSON.parse(text);
    if (pulse?.Address !== address) return;
    heard = performance.now();
    if (outbox[0]?.Number <= pulse.Answered[page]) {
      outbox.shift();
      sendFirst(false);
    }
    draw(pulse);
    if (pulse.Closed) return end("The widgets are closed. Run the cell again to go on from these results.");
    if (parts[0]?.markup) setState("live", stopped);
    if (++pulses % 10 === 0 && outbox.length === 0) post({});
  };
  // GoNB's own socket assumes plain HTTP at the server's root, so it fails behind JupyterHub.
  const connect = () => {
    const config = JSON.parse(document.getElementById("jupyter-config-data").textContent);
    const url = new URL(`${config.baseUrl}api/kernels/${kernel}/channels`, config.wsUrl || location.href);
    url.protocol = url.protocol.replace("http", "ws");
    url.searchParams.set("session_id", randomName());
    if (config.appendToken && config.token) url.searchParams.set("token", config.token);
    socket = new WebSocket(url);
    socket.onmessage = receive;
    socket.onopen = () => post({Fresh: true});
    socket.onclose = () => setTimeout(() => root.dataset.state !== "ended" && connect(), pulses > 0 ? 2000 : 30000);
  };

  connect();
  setState("connecting", "Connecting to the search…");
  const timer = setInterval(() => {
    const pause = performance.now() - heard;
    if (pause < longestPause) return sendFirst(true);
    // A click from before the pause must not act long after it.
    outbox.splice(0, Infinity, ...outbox.filter(message => !message.Action));
    if (pause < longestSilence) setState("lost", stopped);
    else end(stopped);
  }, retryInterval);
})();
